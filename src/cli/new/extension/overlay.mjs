// Draws what `surefoot check --json --overlay` found over a map, and takes it away.

import { layersIn } from "./issues.mjs";

// The game leaves out a layer that has this property.
const MARK = "surefoot_overlay";

const COLOURS = { solid: "#ffffff", one_way: "#1f78d1", ladder: "#a8681c", hazard: "#e5404f" };

const GRADES = { easy: "#ff7a00", fair: "#ffd400", hard: "#ff2a2a", tight: "#8a2be2" };

// Takes the overlay away, and says whether there was one.
export function removeOverlay(map) {
    // From the innermost out, since a layer that has left the map has no parent.
    const marked = layersIn(map).filter(layer => layer.property(MARK) === true).reverse();
    marked.forEach(layer => (layer.parentLayer || map).removeLayer(layer));
    return marked.length > 0;
}

function objectOf(points, closed) {
    const object = new MapObject();
    const [x, y] = points[0];
    object.shape = closed ? MapObject.Polygon : MapObject.Polyline;
    object.pos = Qt.point(x, y);
    // Tiled 1.10.2 takes no plain {x, y} here, as the versions before and after it do.
    object.polygon = points.map(point => Qt.point(point[0] - x, point[1] - y));
    return object;
}

// A ring of one tile, named by the finding's code.
function markOf(map, finding) {
    const object = new MapObject(finding.code);
    object.shape = MapObject.Ellipse;
    object.size = Qt.size(map.tileWidth, map.tileHeight);
    object.pos = Qt.point(finding.position[0] - map.tileWidth / 2, finding.position[1] - map.tileHeight / 2);
    return object;
}

// The map is cut into at most this many views along each side.
const MOST_VIEWS = 32;

// Rectangles of the view's size, from the map's bottom left corner. The first gives that size.
function viewsOf(map, [width, height]) {
    const count = (length, side) => Math.min(Math.max(Math.ceil(length / side), 1), MOST_VIEWS);
    const bottom = map.height * map.tileHeight;
    const views = [];
    for (let row = 1; row <= count(bottom, height); row++) {
        for (let column = 0; column < count(map.width * map.tileWidth, width); column++) {
            const [left, top] = [column * width, bottom - row * height];
            // A line, since Tiled would tint all that is inside a rectangle.
            const corners = [[0, 0], [width, 0], [width, height], [0, height], [0, 0]];
            views.push(objectOf(corners.map(([x, y]) => [left + x, top + y]), false));
        }
    }
    views[0].name = `View: ${width} x ${height} px`;
    return views;
}

export function drawOverlay(map, { overlay, route, findings, file }) {
    const group = new GroupLayer("Surefoot overlay");
    group.setProperty(MARK, true);
    group.locked = true;
    const add = (name, colour, objects) => {
        if (objects.length === 0) return;
        const layer = new ObjectGroup(name);
        layer.color = colour;
        objects.forEach(object => layer.addObject(object));
        group.addLayer(layer);
    };
    add("View", "#5fdcd0", viewsOf(map, overlay.view));
    for (const role of Object.keys(COLOURS)) {
        const outlines = overlay.outlines.filter(outline => outline.role === role);
        add(`Outlines: ${role}`, COLOURS[role], outlines.map(it => objectOf(it.points, it.closed)));
    }
    // A band over the ground.
    const raised = line => line.map(point => [point[0], point[1] - map.tileHeight / 4]).reverse();
    add("Reach", "#2fe06b", overlay.reach.map(line => objectOf(line.concat(raised(line)), true)));
    const lines = all => all.filter(points => points.length > 1).map(points => objectOf(points, false));
    for (const grade of Object.keys(GRADES)) {
        const stretches = overlay.stretches.filter(it => it.grade === grade);
        add(`Route: ${grade}`, GRADES[grade], lines(stretches.map(it => it.points)));
    }
    if (route.ticks === null) add("Nearest miss", "#d81b8c", lines([overlay.route]));
    const placed = findings.filter(it => it.position && it.file === file);
    add("Findings", "#e5404f", placed.map(it => markOf(map, it)));
    map.addLayer(group);
}
