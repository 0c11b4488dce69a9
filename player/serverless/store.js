// The saves folder, kept in IndexedDB and mirrored to the site's other tabs.

const NAME = `puzzlesat ${new URL(".", import.meta.url).pathname}`;
const FILES = "files";

const settled = (request, event) =>
  new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

/** Fills a folder of Python's file system. `keep` is to hear of each file that is written there. */
export async function openStore(FS, folder, complain) {
  function place({ name, text, time }) {
    const path = `${folder}/${name}`;
    if (text === undefined) return FS.analyzePath(path).exists && FS.unlink(path);
    FS.writeFile(path, text);
    FS.utime(path, time, time);
  }

  const channel = new BroadcastChannel(NAME);
  let database;
  const files = [];
  channel.onmessage = ({ data }) => files.push(data); // what is written while the rest is read
  try {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: "name" });
    database = await settled(opening, "onsuccess");
    const kept = await settled(database.transaction(FILES).objectStore(FILES).getAll(), "onsuccess");
    files.unshift(...kept);
  } catch (error) {
    complain(error);
  }
  FS.mkdirTree(folder);
  files.forEach(place);
  channel.onmessage = ({ data }) => place(data);

  let written = Promise.resolve();
  return {
    /** Without a text, the file has gone. */
    keep(name, text) {
      const file = { name, text, time: Date.now() };
      channel.postMessage(file);
      const write = async () => {
        const transaction = database.transaction(FILES, "readwrite");
        if (text === undefined) transaction.objectStore(FILES).delete(name);
        else transaction.objectStore(FILES).put(file);
        await settled(transaction, "oncomplete");
      };
      if (database) written = write().catch(complain);
    },
    written: () => written,
  };
}
