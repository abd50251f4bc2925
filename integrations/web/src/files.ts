export const isAddress = (source: unknown): source is string | URL => typeof source === 'string' || source instanceof URL;

export async function fetchFile(url: string | URL): Promise<Blob> {
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(`cannot load ${url.toString()}: the server answers ${reply.status}`);
  return reply.blob();
}

export async function decodeImage(file: Blob, name: string, options: ImageBitmapOptions): Promise<ImageBitmap> {
  try {
    return await createImageBitmap(file, { colorSpaceConversion: 'none', ...options });
  } catch (cause) {
    throw new Error(`${name} is not an image`, { cause });
  }
}

export function blaming(place: string, cause: unknown): Error {
  return new Error(`${place}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
}
