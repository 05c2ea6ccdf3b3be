/** @file Files on disk: reading those that are picked or dropped, saving them, and noticing when they change. */

import { h } from "inspector/dom.js";
import { folderOf, topFolder } from "./paths.js";

/** @import { Doc, Workspace } from "./workspace.js" */

/**
 * A file that the user has offered.
 * @typedef {object} Offered
 * @property {string} path with its folder, if that is what was offered
 * @property {() => Promise<File>} read
 * @property {boolean} [live] whether `read` sees later changes
 * @property {FileSystemFileHandle} [handle]
 */

/** @typedef {{files: Offered[], folders: FileSystemDirectoryHandle[]}} Offer */

const MOST_BYTES = 16 << 20;
const MOST_ENTRIES = 50000; // that are looked at in a folder
export const MOST_FILES = 1000;
const TAKEN_FROM_FOLDERS = /\.(ya?ml|csv|geojson)$/i;
const SKIPPED = /(^|\/)(\.|node_modules$|node_modules\/)/;

/** Decodes a file, and notes how to write it back the same way. @param {File} file */
export async function decode(file) {
  if (file.size > MOST_BYTES)
    throw new Error(`it is over ${MOST_BYTES >> 20} MB, which is more than a file may be`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("it is not UTF-8 text; save it as that", { cause });
  }
  const breaks = new Set(text.match(/\r\n?|\n/g));
  const newline = breaks.size === 1 ? [...breaks][0] : "\n";
  const bom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return { text: text.replaceAll(newline, "\n"), newline, bom };
}

/** @param {Doc} doc @param {string} text */
function encode({ bom, newline }, text) {
  return new Blob([bom ? "\ufeff" : "", text.replaceAll("\n", newline)]);
}

/** Counts the entries of a walk, so that a huge folder is refused before long. */
function entryCounter() {
  let count = 0;
  return () => {
    if (++count > MOST_ENTRIES)
      throw new Error(`it holds over ${MOST_ENTRIES.toLocaleString("en")} files; open a folder within it`);
  };
}

/** @param {string} path within a folder that was offered */
function isWanted(path) {
  return TAKEN_FROM_FOLDERS.test(path) && !SKIPPED.test(path.slice(path.indexOf("/")));
}

/** @param {FileSystemHandle} handle @param {string} folder @param {() => void} count @returns {Promise<Offered[]>} */
async function walkHandle(handle, folder, count) {
  const path = folder + handle.name;
  count();
  if (handle instanceof FileSystemFileHandle)
    return folder && !isWanted(path) ? [] : [{ path, handle, live: true, read: () => handle.getFile() }];
  if (folder && SKIPPED.test(handle.name)) return [];
  const found = [];
  for await (const child of /** @type {FileSystemDirectoryHandle} */ (handle).values())
    found.push(...(await walkHandle(child, `${path}/`, count)));
  return found;
}

/** The same, for browsers that give no handles. @param {FileSystemEntry} entry @param {string} folder @param {() => void} count @returns {Promise<Offered[]>} */
async function walkEntry(entry, folder, count) {
  const path = folder + entry.name;
  count();
  /** @type {() => Promise<File>} */
  const read = () =>
    new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
  if (entry.isFile) return folder && !isWanted(path) ? [] : [{ path, live: true, read }];
  if (folder && SKIPPED.test(entry.name)) return [];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found;
    for (const child of batch) found.push(...(await walkEntry(child, `${path}/`, count)));
  }
}

/** @param {FileSystemHandle[]} handles @returns {Promise<Offer>} */
async function offerOfHandles(handles) {
  const count = entryCounter();
  const files = await Promise.all(handles.map((handle) => walkHandle(handle, "", count)));
  return {
    files: files.flat(),
    folders: handles.filter((each) => each instanceof FileSystemDirectoryHandle),
  };
}

/** @param {Iterable<File>} list from a file input @returns {Offer} */
export function offerOfFiles(list) {
  const files = [...list]
    .filter(({ webkitRelativePath }) => !webkitRelativePath || isWanted(webkitRelativePath))
    .map((file) => ({ path: file.webkitRelativePath || file.name, read: async () => file }));
  return { files, folders: [] };
}

/** @param {DataTransfer} transfer @returns {Promise<Offer>} */
export async function offerOfDrop(transfer) {
  // A drop's items are gone once its event has been handled.
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const [files, entries] = [[...transfer.files], items.map((item) => item.webkitGetAsEntry())];
  const handles = await Promise.all(items.map((item) => item.getAsFileSystemHandle?.().catch(() => null)));
  if (handles.every((handle) => handle instanceof FileSystemHandle)) return offerOfHandles(handles);
  if (!entries.every((entry) => entry !== null)) return offerOfFiles(files);
  const count = entryCounter();
  return {
    files: (await Promise.all(entries.map((entry) => walkEntry(entry, "", count)))).flat(),
    folders: [],
  };
}

/**
 * Asks with the picker that gives handles, or else clicks the input, whose "change" then brings the files.
 * @param {"files" | "folder"} what @param {HTMLElement} input @returns {Promise<Offer | undefined>}
 */
export async function pick(what, input) {
  if (!window.showOpenFilePicker) return void input.click();
  try {
    return await offerOfHandles(
      what === "files" ? await showOpenFilePicker({ multiple: true }) : [await showDirectoryPicker()],
    );
  } catch (cause) {
    if (cause instanceof DOMException && cause.name === "AbortError") return undefined;
    throw cause;
  }
}

/** Takes a new text from disk, unless that would lose an edit. @param {Workspace} workspace @param {Doc} doc @param {{text: string, bom: boolean, newline: string}} disk */
export function takeFromDisk(workspace, doc, { text, bom, newline }) {
  Object.assign(doc, { bom, newline });
  const conflict = doc.text !== doc.saved && text !== doc.saved && text !== doc.text ? text : undefined;
  if (conflict === doc.conflict && (conflict !== undefined || text === doc.saved)) return;
  doc.conflict = conflict;
  if (conflict === undefined && text !== doc.saved) {
    doc.markSaved(text);
    workspace.setText(doc, text);
  }
  workspace.announce("status");
}

/** Settles a conflict. Taking the disk's text can be undone. @param {Workspace} workspace @param {Doc} doc @param {"mine" | "disk"} winner */
export function settle(workspace, doc, winner) {
  const disk = doc.conflict ?? doc.text;
  doc.markSaved(disk);
  doc.conflict = undefined;
  if (winner === "disk") workspace.setText(doc, disk);
  workspace.announce("status");
}

/** @type {WeakMap<Doc, string>} When each file was last changed, and its size. */
const stamps = new WeakMap();

/** Looks at a file on disk. One that cannot be read just now is left as it is. @param {Workspace} workspace @param {Doc} doc */
export async function lookAtDisk(workspace, doc) {
  const saved = doc.saved;
  const file = await doc.reread?.().catch(() => undefined);
  const stamp = `${file?.lastModified} ${file?.size}`;
  if (!file || stamp === stamps.get(doc)) return;
  const disk = await decode(file).catch(() => undefined);
  if (!disk || workspace.dragging || doc.saved !== saved) return;
  stamps.set(doc, stamp);
  takeFromDisk(workspace, doc, disk);
}

/** The opened folder that a file's path starts with. @param {Workspace} workspace @param {Doc} doc */
function openFolderOf({ folders }, { origin, path }) {
  return origin === "folder" ? folders.find(({ name }) => `${name}/` === topFolder(path)) : undefined;
}

/** A download counts as a save only for a file that cannot be written back. @param {Workspace} workspace @param {Doc} doc */
export function download(workspace, doc) {
  const link = Object.assign(h("a"), {
    href: URL.createObjectURL(encode(doc, doc.text)),
    download: doc.name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  if (!doc.handle && !openFolderOf(workspace, doc)) doc.downloaded = doc.text;
}

/** @param {FileSystemHandle} handle */
async function mayWrite(handle) {
  return (await handle.requestPermission({ mode: "readwrite" }).catch(() => "denied")) === "granted";
}

/** Where a file can be written. A new one is made in the opened folder that its path starts with. @param {Workspace} workspace @param {Doc} doc */
async function handleFor(workspace, doc) {
  const [, ...inner] = folderOf(doc.path).split("/").filter(Boolean);
  let folder = openFolderOf(workspace, doc);
  if (folder && !(await mayWrite(folder))) return undefined;
  if (doc.handle) return (await mayWrite(doc.handle)) ? doc.handle : undefined;
  for (const name of inner) folder = await folder?.getDirectoryHandle(name, { create: true });
  return folder?.getFileHandle(doc.name, { create: true });
}

/**
 * Writes a file back, or else downloads it. A file that has changed on disk is never written over.
 * @param {Workspace} workspace @param {Doc} doc @returns {Promise<"written" | "downloaded" | "conflict">}
 */
export async function save(workspace, doc) {
  const handle = await handleFor(workspace, doc);
  if (!handle) {
    download(workspace, doc);
    return "downloaded";
  }
  Object.assign(doc, { handle, reread: () => handle.getFile() });
  const file = await handle.getFile();
  if (doc.saved !== null || file.size > 0) takeFromDisk(workspace, doc, await decode(file));
  if (doc.conflict !== undefined) return "conflict";
  const [text, stream] = [doc.text, await handle.createWritable()];
  await stream.write(encode(doc, text));
  await stream.close();
  doc.markSaved(text);
  return "written";
}
