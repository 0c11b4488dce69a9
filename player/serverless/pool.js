// Web workers for searches. A search can only be stopped by ending its worker.

import { queue } from "./queue.js";

const MOST_WORKERS = 3;
const GRACE_MS = 1000; // another Python takes seconds to load, so an unwanted job may finish

const runners = new Set();
const waiting = [];

function hire() {
  const runner = { worker: new Worker("job.js", { type: "module" }), isReady: false, job: null };
  runner.worker.onmessage = ({ data: { finding, failure } }) => {
    if (failure) return lose(runner);
    if (finding) return runner.job.findings.put(finding);
    clearTimeout(runner.dismissal);
    Object.assign(runner, { isReady: true, job: null, dismissal: null });
    assign();
  };
  runner.worker.onerror = () => lose(runner);
  runners.add(runner);
}

function dismiss(runner) {
  clearTimeout(runner.dismissal);
  runner.worker.terminate();
  runner.worker.onmessage = null;
  runners.delete(runner);
}

/** Its job fails; or, if it never started, the job that was waiting for it. */
function lose(runner) {
  dismiss(runner);
  (runner.job ?? waiting.shift())?.findings.put("");
  assign();
}

function assign() {
  for (const runner of runners) {
    if (!runner.isReady || runner.job || !waiting.length) continue;
    runner.job = waiting.shift();
    runner.worker.postMessage(runner.job.parcel);
  }
  const soonFree = [...runners].filter(({ job, dismissal }) => !job || dismissal).length;
  if (waiting.length > soonFree && runners.size < MOST_WORKERS) hire();
}

/** Have a worker ready before it is needed. */
export function warmUp() {
  if (!runners.size) hire();
}

/** `next` gives each finding, or nothing if the worker is lost. */
export function startJob(parcel) {
  const job = { parcel, findings: queue() };
  waiting.push(job);
  assign();
  function cancel() {
    if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
    const runner = [...runners].find((it) => it.job === job);
    if (!runner) return;
    runner.dismissal = setTimeout(() => {
      dismiss(runner);
      warmUp();
      assign();
    }, GRACE_MS);
  }
  return { next: job.findings.next, cancel };
}
