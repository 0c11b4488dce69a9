/** Messages that Python awaits one at a time. */
export function queue() {
  const items = [];
  let wake = () => {};
  return {
    put(item) {
      items.push(item);
      wake();
    },
    async next() {
      while (!items.length) await new Promise((resolve) => (wake = resolve));
      return items.shift();
    },
  };
}
