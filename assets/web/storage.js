// Keeps the game's saves: the page's side of src/app/saves/browser.rs.
//
// They go into local storage, which holds about 5 MB for all the pages of a site. What does not fit
// there overflows into IndexedDB. That answers later and the game cannot wait, so each tab holds a
// copy of the overflow, which it reads before the game starts and the other tabs keep up to date.
"use strict";

/** How a write went, as `page_store` in src/app/page.rs reads it. */
const [STORED, FULL, BLOCKED, UNDER_WAY] = [0, 1, 2, 3];
/** The key of a best run's ghost, in any Surefoot game. */
const GHOST = /^surefoot\/(.*\/)?ghost-[^/]*\.json$/;
/** The longest that the game waits for IndexedDB to open, in milliseconds. */
const OPENING_TIME = 5000;

const overflow = {
  /** @type {IDBDatabase | null} */
  database: null,
  /** @type {BroadcastChannel | null} */
  tabs: null,
  /** A file here is newer than the one with its key in local storage. @type {Map<string, {value: string, outcome: number}>} */
  files: new Map(),
};

/**
 * Any use of local storage throws when the browser has turned it off.
 * @template T
 * @type {(otherwise: T, use: () => T) => T}
 */
function unlessBlocked(otherwise, use) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

/** Takes in a file of the overflow, or with no value its removal. @type {(file: {key: string, value?: string}) => void} */
function noteOverflow({ key, value }) {
  if (value === undefined) overflow.files.delete(key);
  else overflow.files.set(key, { value, outcome: STORED });
}

/**
 * Writes a file to the overflow, or with no value removes it from there.
 * @type {(key: string, value?: string) => number} How the write has gone so far.
 */
function writeOverflow(key, value) {
  const last = overflow.files.get(key);
  const isRepeat = last?.value === value;
  if (isRepeat && last?.outcome !== FULL) return last?.outcome ?? STORED;
  const file = { value, outcome: isRepeat ? FULL : UNDER_WAY };
  try {
    const transaction = overflow.database.transaction("files", "readwrite");
    if (value === undefined) transaction.objectStore("files").delete(key);
    else transaction.objectStore("files").put({ key, value });
    transaction.onabort = () => (file.outcome = FULL);
    transaction.oncomplete = () => {
      file.outcome = STORED;
      overflow.tabs.postMessage({ key, value });
    };
    // Otherwise it is committed only after another turn of the page, which a reload may cut off.
    transaction.commit();
  } catch {
    // The database did not open, or the browser has closed it.
    return FULL;
  }
  if (value === undefined) overflow.files.delete(key);
  else overflow.files.set(key, file);
  return file.outcome;
}

/** @type {(key: string, value: string) => boolean} Whether there was room for it. */
function writeLocally(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch (error) {
    if (error.name === "QuotaExceededError") return false;
    throw error;
  }
}

/** @type {(key: string) => string | null} */
const stored = (key) => overflow.files.get(key)?.value ?? localStorage.getItem(key);

/** @type {() => string[]} */
const storedKeys = () => [...new Set([...Object.keys(localStorage), ...overflow.files.keys()])];

/**
 * Ghosts are by far the largest files and the least precious, so they make room for any other.
 * @type {(key: string, value: string) => number} How the write has gone so far.
 */
function store(key, value) {
  const ghosts = GHOST.test(key) ? [] : Object.keys(localStorage).filter((other) => GHOST.test(other));
  while (!writeLocally(key, value)) {
    const ghost = ghosts.pop();
    if (!ghost) return writeOverflow(key, value);
    writeOverflow(ghost, stored(ghost));
    localStorage.removeItem(ghost);
  }
  writeOverflow(key);
  return STORED;
}

/** @param {string} key */
function forget(key) {
  localStorage.removeItem(key);
  writeOverflow(key);
}

/** @returns {Promise<unknown>} It settles once the overflow has been read, or is known to be out of reach. */
function openStorage() {
  return new Promise((resolve, reject) => {
    setTimeout(reject, OPENING_TIME);
    overflow.tabs = Object.assign(new BroadcastChannel("surefoot"), { onmessage: ({ data }) => noteOverflow(data) });
    const opening = Object.assign(indexedDB.open("surefoot"), { onerror: reject });
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "key" });
    opening.onsuccess = () => {
      const reading = opening.result.transaction("files").objectStore("files").getAll();
      reading.onerror = reject;
      reading.onsuccess = () => {
        reading.result.forEach(noteOverflow);
        resolve((overflow.database = opening.result));
      };
    };
  }).catch(() => {});
}
