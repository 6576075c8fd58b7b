// Works the extension inside Tiled, for .ci/tiled, and writes how far it got to the file "status".

function test({ GAME, NAME, LAYER }) {
    // The extension is given a `tiled` that notes issues and message boxes. Like the Issues view,
    // the notes start empty each time that Tiled reloads the scripts.
    const real = tiled;
    const issues = new Map();
    const alerts = [];
    const note = (text, click) => issues.set(text, click);
    const spies = { warn: note, error: note, alert: text => alerts.push(text) };
    tiled = new Proxy({}, {
        get: (_, key) => spies[key] || real[key],
        set: (_, key, value) => ((real[key] = value), true),
    });

    const read = name => {
        const file = new TextFile(`${GAME}/${name}`);
        const text = file.readAll();
        file.close();
        return text;
    };
    const say = text => {
        const file = new TextFile(`${GAME}/status`, TextFile.WriteOnly);
        file.write(text);
        file.commit();
    };
    const map = () => real.openAssets.find(asset => asset.isTileMap);
    const issue = word => Array.from(issues.keys()).find(text => text.includes(word));
    const click = word => issues.get(issue(word))();
    const press = name => () => real.trigger(name);
    const drawn = () => map().layerCount === 3 && map().layerAt(2).layers.map(it => it.name).join();
    const isDrawn = () => drawn() === "View,Outlines: solid,Reach,Route: easy,Findings" && !issue("searching");
    const nothing = () => {};

    // What is expected, what to do, and what to wait for.
    const steps = [
        ["the map opens", nothing, map],
        ["a save lists the lints before the search ends", press("Save"),
            () => issue("checkpiont") && !issue("never reached")],
        ["the search adds its findings", nothing, () => issue("never reached")],
        ["what can be skipped is a note", nothing, () => issue("without the key").startsWith("Note: ")],
        ["a click selects a cell", () => click("laddre"), () => {
            const area = map().selectedArea.boundingRect;
            return map().currentLayer.name === LAYER && [area.x, area.y, area.width].join() === "2,7,1";
        }],
        ["a click selects an object", () => click("checkpiont"), () => map().selectedObjects[0].id === 3],
        ["a finding that is mended goes, and the others stay", () => {
            map().selectedObjects[0].type = "checkpoint";
            real.trigger("Save");
        }, () => !issue("checkpiont") && issue("laddre") && issue("never reached")],
        ["the overlay is drawn", press("SurefootOverlay"), isDrawn],
        ["its points are where the ground is", nothing, () => {
            const ground = map().layerAt(2).layerAt(1).objectAt(0);
            const xs = ground.polygon.map(point => ground.x + point.x);
            return Math.min(...xs) === 0 && Math.max(...xs) === 256;
        }],
        ["it shows how much is in view", nothing,
            () => map().layerAt(2).layerAt(0).objectAt(0).name === "View: 320 x 180 px"],
        ["it marks the search's findings", nothing,
            () => map().layerAt(2).layerAt(4).objects.some(it => it.name === "unreached_coin")],
        ["the same action takes it away", press("SurefootOverlay"), () => map().layerCount === 2],
        ["the overlay is drawn again", press("SurefootOverlay"), isDrawn],
        ["it is not saved", press("Save"), () => !map().modified && !/overlay|polygon/.test(read(NAME))],
        ["Play on a tileset's tab saves it, and plays the map", () => {
            real.open(`${GAME}/own.tsx`).tile(1).type = "ladder";
            real.trigger("SurefootPlay");
        }, () => read("played") === `play-detached\n--\n--\n${NAME}\n` && read("own.tsx").includes("ladder")],
        ["the saved tileset's finding goes", nothing, () => !issue("laddre") && issue("never reached")],
        ["Check on a tileset's tab answers for the map", press("SurefootCheck"),
            () => real.activeAsset.isTileset && alerts.some(text => text.includes(NAME))],
    ];

    // Twice the step's number, and one more once it has been done. It outlives a reload.
    const keeper = real.tilesetEditor;
    const pause = new Process();
    pause.start("cat", []);
    const turn = () => {
        const progress = Number(keeper.objectName);
        const step = steps[progress >> 1];
        if (!step) return say("passed");
        let trouble = "";
        try {
            if (progress % 2 === 0 || step[2]()) keeper.objectName = String(progress + 1);
            if (progress % 2 === 0) step[1]();
        } catch (error) {
            trouble = error;
        }
        say([`expected: ${step[0]}`, trouble].concat(Array.from(issues.keys()), alerts).join("\n"));
        pause.waitForFinished(10);
        Qt.callLater(turn);
    };
    Qt.callLater(turn);
}
