"""Labels a map in QGIS with no window, for maps.py. Reads a job as JSON, and writes the labels."""
import json
import sys
import time
from typing import Any

from qgis import core  # type: ignore[import]
from qgis.PyQt import QtCore, QtGui  # type: ignore[import]

Settings = core.QgsPalLayerSettings
PIXELS = core.QgsUnitTypes.RenderPixels


def text_format(group: dict[str, Any]) -> Any:
    font = QtGui.QFont(group["family"])
    font.setBold(group["face"] == "bold")
    font.setItalic(group["face"] == "italic")
    halo = core.QgsTextBufferSettings()
    halo.setEnabled(True)
    halo.setSizeUnit(PIXELS)
    halo.setSize(0.13 * group["size"])
    result = core.QgsTextFormat()
    result.setFont(font)
    result.setSizeUnit(PIXELS)
    result.setSize(group["size"])
    result.setBuffer(halo)
    if group["kind"] in ("land", "water", "terrain"):
        result.setCapitalization(core.QgsStringUtils.AllUppercase)
    return result


def label_settings(group: dict[str, Any]) -> Any:
    """The placement that QGIS's manual advises for each kind of feature."""
    settings = Settings()
    settings.fieldName = "name"
    settings.setFormat(text_format(group))
    settings.priority = round(group["priority"] / 10)
    # Only a dot keeps labels away, and only labels that are no greater than its own.
    settings.obstacleSettings().setIsObstacle(group["kind"] == "town")
    settings.obstacleSettings().setFactor(settings.priority / 5)
    if group["kind"] == "town":
        settings.placement = Settings.OrderedPositionsAroundPoint
        settings.offsetType = Settings.FromSymbolBounds
        settings.dist, settings.distUnits = 1, PIXELS
    elif group["kind"] in ("river", "street"):
        settings.placement = Settings.Curved
        flags = core.QgsLabeling.LinePlacementFlag
        settings.lineSettings().setPlacementFlags(
            flags.OnLine if group["kind"] == "street" else flags.AboveLine | flags.BelowLine)
        settings.lineSettings().setMergeLines(True)
    else:
        settings.placement = Settings.Free
        outside = core.QgsLabeling.PolygonPlacementFlag
        settings.setPolygonPlacementFlags(
            outside.AllowPlacementInsideOfPolygon | outside.AllowPlacementOutsideOfPolygon)
        settings.autoWrapLength = 12
    return settings


def make_layer(group: dict[str, Any]) -> Any:
    layer = core.QgsVectorLayer(group["file"], group["layer"], "ogr")
    if "min" in group:
        layer.setSubsetString("pop_max >= {min} AND pop_max <= {max}".format(**group))
    if group["kind"] == "town":
        layer.renderer().symbol().setSizeUnit(PIXELS)
        layer.renderer().symbol().setSize(2 * group["radius"])
    elif group["kind"] in ("water", "terrain"):
        layer.renderer().symbol().setOpacity(0.1)
    layer.setLabeling(core.QgsVectorLayerSimpleLabeling(label_settings(group)))
    layer.setLabelsEnabled(True)
    return layer


def main() -> None:
    job = json.load(sys.stdin)
    application = core.QgsApplication([], False)
    application.initQgis()
    start = time.perf_counter()
    layers = [make_layer(group) for group in job["groups"]]
    mercator = core.QgsCoordinateReferenceSystem("EPSG:3857")
    to_map = core.QgsCoordinateTransform(core.QgsCoordinateReferenceSystem("EPSG:4326"), mercator,
                                         core.QgsCoordinateTransformContext())
    settings = core.QgsMapSettings()
    settings.setLayers(layers)
    settings.setDestinationCrs(mercator)
    settings.setOutputSize(QtCore.QSize(job["width"], job["height"]))
    settings.setOutputDpi(96)
    settings.setExtent(to_map.transformBoundingBox(core.QgsRectangle(*job["bounds"])))
    engine = settings.labelingEngineSettings()
    engine.setFlag(core.QgsLabelingEngineSettings.UsePartialCandidates, False)
    settings.setLabelingEngineSettings(engine)
    render = core.QgsMapRendererParallelJob(settings)
    render.start()
    render.waitForFinished()
    render.renderedImage().save(job["picture"])
    seconds = time.perf_counter() - start

    by_id = {layer.id(): layer for layer in layers}
    results = render.takeLabelingResults()
    pieces = []
    # A curved label is one piece for each letter.
    for piece in results.allLabels():
        feature = by_id[piece.layerID].getFeature(piece.featureId)
        corners = [settings.mapToPixel().transform(corner) for corner in piece.cornerPoints]
        first = next(feature.geometry().vertices())
        pieces.append({"layer": by_id[piece.layerID].name(), "name": feature["name"],
                       "at": [first.x(), first.y()],
                       "corners": [[corner.x(), corner.y()] for corner in corners]})
    json.dump({"seconds": seconds, "pieces": pieces}, sys.stdout)


if __name__ == "__main__":
    main()
