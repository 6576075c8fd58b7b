// Runs `surefoot check` in two steps: the lints, which are quick, and then the route search.
//
// A check is {folder, name, reason}: what to check, and why. The reason is "saved", "overlay", or
// "asked", which turns to "told" once a message box has answered. It gains `isLinted` after the
// first step.

import { list, textOf } from "./issues.mjs";
import { memory, remember } from "./memory.mjs";
import { drawOverlay, removeOverlay } from "./overlay.mjs";
import { run } from "./program.mjs";

// How long the answer to F6 waits for the search, in milliseconds.
const PATIENCE = 2000;

// How many findings that answer spells out.
const TOLD = 3;

let stop = () => {};

// The other notes go to the Console.
const isListed = note => note.code === "skippable";

// Calls `done` with the results of each map, and all of their findings.
function ask(check, flags, done, waiting) {
    const overlay = check.reason === "overlay" ? ["--overlay"] : [];
    const args = ["check", "--json"].concat(flags, overlay, ["--", check.name]);
    stop = run(check.folder, args, result => {
        let all;
        try {
            all = JSON.parse(result.out);
        } catch (error) {
            const message = result.err.trim() || "surefoot check stopped with no answer";
            return done([], [{ severity: "error", message }]);
        }
        const fileOf = path => path && FileInfo.cleanPath(`${check.folder}/${path}`);
        let findings = [];
        for (const part of all.maps.concat(all.games || [])) {
            part.file = fileOf(part.path);
            const own = part.problems.concat((part.notes || []).filter(isListed));
            part.findings = own.map(it => Object.assign(it, { level: part.file, file: fileOf(it.room) }));
            findings = findings.concat(part.findings);
        }
        done(all.maps, findings);
    }, { waiting, isGentle: check.reason === "saved" });
}

const listedLints = () => memory.listed.filter(it => !it.isSearched && !it.isProgress);

function tell(headline, findings) {
    const lines = [headline].concat(findings.slice(0, TOLD).map(textOf));
    if (findings.length > 0) {
        lines.push("Every finding is in the Issues view, which the counter at the bottom left opens.");
    }
    tiled.alert(plain(lines.join("\n\n")), "Surefoot");
}

// Text for a message box, which would otherwise take a tag in a name for markup.
export function plain(text) {
    const escaped = text.replace(/&/g, "&amp;").replace(/</g, "&lt;");
    return `<p>${escaped.replace(/\n/g, "<br>")}</p>`;
}

// Draws the overlays that came with the results, on the open maps that pass the test.
function draw(maps, test) {
    for (const map of maps.filter(map => map.overlay)) {
        const open = tiled.openAssets.find(asset => asset.fileName === map.file);
        if (open && test(open)) drawOverlay(open, map);
    }
}

export function startCheck(check) {
    stop();
    remember({ running: check });
    ask(check, ["--budget", "0"], (maps, lints) => {
        maps.forEach(map => map.notes.forEach(note => tiled.log(textOf(note))));
        if (!maps.some(map => map.routes.length > 0)) {
            remember({ running: null });
            list(lints, []);
            if (check.reason !== "saved") tell(`${check.name} cannot be checked.`, lints);
            return;
        }
        // What the last search of these maps found stands until the next one ends.
        const stands = it => it.isSearched && maps.some(map => map.file === it.level);
        const message = `${check.name}: searching for a route…`;
        const progress = check.reason === "saved" ? [] : [{ message, isProgress: true }];
        list(lints.concat(progress), memory.listed.filter(stands));
        // The outlines need no search.
        draw(maps, () => true);
        search(check);
    });
}

// Goes on with the check that a reload of the scripts has cut short, if there is one.
export function resumeCheck() {
    const check = memory.running;
    if (check) (check.isLinted ? search : startCheck)(check);
}

function search(check) {
    remember({ running: Object.assign(check, { isLinted: true }) });
    const began = Date.now();
    const done = (maps, findings) => {
        remember({ running: null });
        const lints = listedLints();
        const found = findings.filter(it => !lints.map(textOf).includes(textOf(it)));
        list(found.map(it => Object.assign(it, { isSearched: true })), lints);
        const summary = maps.map(map => map.summary).join("\n");
        tiled.log(summary);
        maps.forEach(map => map.notes.filter(it => it.code === "order").forEach(it => tiled.log(textOf(it))));
        // Not where the outlines have been taken away meanwhile.
        draw(maps, removeOverlay);
        if (check.reason === "asked") tell(summary, memory.listed);
    };
    const waiting = () => {
        if (check.reason !== "asked" || Date.now() - began < PATIENCE) return;
        check.reason = "told";
        remember({ running: check });
        tell(`${check.name}: the route search goes on while you work. ` +
            "What it finds will be added to the Issues view.", listedLints());
    };
    ask(check, [], done, waiting);
}
