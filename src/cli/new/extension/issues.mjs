// Lists findings in Tiled's Issues view, and goes to the place of one that is clicked.
//
// A finding is a problem of `surefoot check --json`, with the `file` of its room and that of its `level`.

import { memory, remember } from "./memory.mjs";
import { FOLDER, writeText } from "./program.mjs";

export function textOf(finding) {
    // Tiled has only errors and warnings.
    const text = (finding.severity === "note" ? "Note: " : "") + finding.message;
    return finding.help ? `${text} (help: ${finding.help})` : text;
}

export function report(finding) {
    // Tiled takes an issue away at a reload only if it has a callback.
    const show = () => goTo(finding);
    if (finding.severity === "error") tiled.error(textOf(finding), show);
    else tiled.warn(textOf(finding), show);
}

// Makes the list hold `fresh`, and `kept` of what it holds now.
export function list(fresh, kept) {
    const listed = kept.concat(fresh);
    const texts = listed.map(textOf);
    const isStale = memory.listed.some(finding => !texts.includes(textOf(finding)));
    remember({ listed });
    fresh.forEach(report);
    if (isStale) reloadScripts();
}

// A script cannot take an issue away. But Tiled does so when it reloads the scripts, which it does
// when their folder changes. This extension then lists again what it remembers.
function reloadScripts() {
    try {
        writeText(FOLDER + "/reload", "");
        File.remove(FOLDER + "/reload");
    } catch (error) {
        tiled.log(`Surefoot cannot clear its old findings: ${error}`);
    }
}

export function layersIn(group) {
    let all = [];
    for (let i = 0; i < group.layerCount; i++) {
        const layer = group.layerAt(i);
        all = all.concat([layer], layer.isGroupLayer ? layersIn(layer) : []);
    }
    return all;
}

// The middle of a cell, in map pixels.
function middleOf(map, layer, cell) {
    let [x, y] = [(cell[0] + 0.5) * map.tileWidth, (cell[1] + 0.5) * map.tileHeight];
    for (let it = layer; it; it = it.parentLayer) {
        x += it.offset.x;
        y += it.offset.y;
    }
    return [x, y];
}

function goTo(finding) {
    const map = finding.file && tiled.open(finding.file);
    if (!map || !map.isTileMap) return;
    tiled.activeAsset = map;
    // Several layers may have the name.
    const named = layersIn(map).filter(layer => layer.name === finding.layer);
    let layer = named[0];
    let position = finding.position;
    let object = null;
    if (finding.cell) {
        const [x, y] = finding.cell;
        layer = named.find(it => it.isTileLayer && it.tileAt(x, y)) || layer;
        position = position || middleOf(map, layer, finding.cell);
    }
    for (const it of named.filter(it => it.isObjectLayer)) {
        for (let i = 0; i < it.objectCount && !object; i++) {
            if (it.objectAt(i).id === finding.object) [layer, object] = [it, it.objectAt(i)];
        }
    }
    if (layer) map.currentLayer = layer;
    map.selectedObjects = object ? [object] : [];
    if (finding.cell) map.selectedArea.set(Qt.rect(finding.cell[0], finding.cell[1], 1, 1));
    position = position || (object && [object.x, object.y]);
    if (position) tiled.mapEditor.currentMapView.centerOn(position[0], position[1]);
}
