// Sorts the files that the user has dropped or chosen.

import { stemOf } from './dom.js';

export const IMAGES = '.png,.jpg,.jpeg,.tif,.tiff,.webp';
export const BESIDE_IMAGES = '.wld,.pgw,.pngw,.jgw,.jpgw,.jpegw,.tfw,.tifw,.tiffw,.xml,.prj';
export const DATA = '.geojson,.json,.geojsonl,.geojsons,.topojson,.shp,.gpkg,.fgb,.kml,.kmz,.zip,.gz,.csv,.tsv,.txt';
export const BESIDE_DATA = '.dbf,.shx,.prj,.cpg';
export const FONTS = '.ttf,.otf,.ttc,.otc,.woff,.woff2';
/** A GIS writes these beside a shapefile, and nothing here needs them. */
const INDICES = '.sbn,.sbx,.qix,.qpj,.qmd,.xml';

/** A file, followed by its companion files, such as a shapefile's .dbf. */
export type Parts = [main: File, ...rest: File[]];

export interface SortedFiles {
  scene: File | undefined;
  images: Parts[];
  data: Parts[];
  icons: Parts[];
  /** Fonts, and anything else, which the program refuses with its reason. */
  others: Parts[];
  /** Whether any of the data seems to have geographic coordinates, and not an image's pixels. */
  isGeographic: boolean;
}

const isOf = (endings: string, { name }: File): boolean => endings.split(',').some((ending) => name.toLowerCase().endsWith(ending));

function hasDegrees(start: string): boolean {
  const positions = [...start.matchAll(/\[\s*(-?[\d.]+)\s*,\s*(-?[\d.]+)/g)];
  return /"(crs|Topology|spatialReference)"/.test(start) || positions.every(([, x, y]) => Math.abs(Number(x)) <= 360 && Math.abs(Number(y)) <= 90.1);
}

export async function sortFiles(files: File[]): Promise<SortedFiles> {
  const sorted: SortedFiles = { scene: undefined, images: [], data: [], icons: [], others: [], isGeographic: false };
  const isPart = (file: File): boolean => isOf(`${BESIDE_IMAGES},${BESIDE_DATA},${INDICES}`, file);
  const partsOf = (main: File, endings: string): Parts => [main, ...files.filter((file) => isOf(endings, file)
    && (isOf('.xml', file) ? file.name === `${main.name}.aux.xml` : stemOf(file.name) === stemOf(main.name)))];
  for (const file of files.filter((one) => !isPart(one))) {
    const start = isOf('.json,.geojson', file) ? await file.slice(0, 65_536).text() : undefined;
    if (start !== undefined && !/"(Feature|FeatureCollection|features|coordinates|Topology)"/.test(start)) {
      sorted.scene = file;
    } else if (isOf(DATA, file)) {
      // The program refuses a .json file, which could be read as a scene, so rename it.
      sorted.data.push(isOf('.json', file) ? [new File([file], file.name.replace(/(\.geo)?\.json$/i, '.geojson'))] : partsOf(file, isOf('.shp', file) ? BESIDE_DATA : '/'));
      sorted.isGeographic ||= start === undefined || hasDegrees(start);
    } else if (isOf(IMAGES, file)) {
      sorted.images.push(partsOf(file, BESIDE_IMAGES));
    } else {
      (isOf('.svg', file) ? sorted.icons : sorted.others).push([file]);
    }
  }
  if (files[0] && files.every(isPart)) throw new Error(`${files[0].name} belongs to a shapefile or an image. Choose it together with that file.`);
  return sorted;
}
