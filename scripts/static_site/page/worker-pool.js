// The web workers that run Python, and the queue of jobs for them.
//
// A busy worker reads no messages, and a static host cannot send the headers that shared memory
// needs. So each job has a *token*: a blob URL that the worker polls and that cancelling revokes.
// A worker is ended only if its work does not stop by itself.

/**
 * @typedef {object} Job
 * @property {string} route
 * @property {string} body
 * @property {string} token
 * @property {(response: Response) => void} resolve
 * @property {(reason: unknown) => void} reject
 */
/** @typedef {"started" | "working" | "downloading" | "replied" | "downloadFailed" | "failed"} Kind */

const MAX_WORKERS = 2;
// When a job has waited this long behind another, a second worker starts.
const PATIENCE_MS = 500;
// How long work may go on after it is cancelled, and after its time limit.
const CANCELLED_GRACE_MS = 3000;
const TIME_LIMIT_GRACE_MS = 2000;

/** @type {Job[]} */
const queue = [];
/** @type {Set<PythonWorker>} */
const workers = new Set();
/** @type {number | undefined} The timer that starts a second worker. */
let patience;

/** @type {() => void} */
let announceReady;
/** @type {() => void} */
let announceFirstStart;
/** @type {Promise<void>} */
const ready = new Promise((resolve) => (announceReady = resolve));

/** Resolves once Python can answer. */
export const whenReady = () => ready;

/** Resolves once the first worker has started, or has failed to. @type {Promise<void>} */
export const firstStart = new Promise((resolve) => (announceFirstStart = resolve));

/** @type {(status: number, error: string) => Response} */
const refusal = (status, error) =>
  new Response(JSON.stringify({ error }), {
    status,
    headers: { "Content-Type": "application/json" },
  });

class PythonWorker {
  isStarted = false;
  /** @type {Job | null} */
  job = null;
  /** @type {number | undefined} */
  #timeLimit;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  constructor() {
    // Each message from worker.js names one of this class's methods.
    this.#worker.onmessage = ({ data }) =>
      workers.has(this) && this[/** @type {Kind} */ (data.kind)](data);
    this.#worker.onerror = ({ message }) => this.failed({ message });
  }

  /** @param {Job} job */
  take(job) {
    this.job = job;
    this.#worker.postMessage({ route: job.route, body: job.body, token: job.token });
  }

  started() {
    this.isStarted = true;
    announceReady();
    announceFirstStart();
    assignJobs();
  }

  /** @param {{ seconds: number }} limit */
  working({ seconds }) {
    const giveUp = () => {
      this.job?.resolve(refusal(504, `no answer within the time limit of ${seconds} s`));
      this.end();
    };
    this.#timeLimit = setTimeout(giveUp, 1000 * seconds + TIME_LIMIT_GRACE_MS);
  }

  downloading() {
    clearTimeout(this.#timeLimit);
  }

  /** @param {{ status: number, headers: HeadersInit, content: BodyInit }} reply */
  replied({ status, headers, content }) {
    this.job?.resolve(new Response(content, { status, headers }));
    this.#free();
  }

  /** @param {{ message: string }} failure */
  downloadFailed({ message }) {
    this.job?.reject(new Error(message));
    this.#free();
  }

  /** @param {{ message: string }} failure Python could not start, or has crashed. */
  failed({ message }) {
    console.error(message);
    this.job?.resolve(refusal(500, "Python stopped; the browser's console has the details"));
    if (!this.isStarted && workers.size === 1) {
      for (const job of queue.splice(0)) job.reject(new Error(message));
    }
    announceFirstStart();
    this.end();
  }

  end() {
    this.#worker.terminate();
    workers.delete(this);
    if (this.isStarted) ensureWorker();
    this.#free();
  }

  #free() {
    clearTimeout(this.#timeLimit);
    this.job = null;
    assignJobs();
  }
}

function ensureWorker() {
  if (!workers.size) workers.add(new PythonWorker());
}

function assignJobs() {
  for (const worker of workers) {
    const job = worker.isStarted && !worker.job && queue.shift();
    if (job) {
      worker.take(job);
      clearTimeout(patience);
      patience = undefined;
    }
  }
  if (!queue.length) return;
  ensureWorker();
  patience ??= setTimeout(addWorkerIfHeldUp, PATIENCE_MS);
}

function addWorkerIfHeldUp() {
  patience = undefined;
  const isHeldUp = queue.length && [...workers].every((worker) => worker.job);
  if (isHeldUp && workers.size < MAX_WORKERS) workers.add(new PythonWorker());
}

/** @param {Job} job @param {unknown} reason */
function cancel(job, reason) {
  job.reject(reason);
  if (queue.includes(job)) queue.splice(queue.indexOf(job), 1);
  setTimeout(() => [...workers].find((worker) => worker.job === job)?.end(), CANCELLED_GRACE_MS);
}

/**
 * The reply that the server would give. It is rejected if Python cannot be loaded.
 *
 * @param {string} route
 * @param {string} body JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function perform(route, body, signal) {
  signal?.throwIfAborted();
  const token = URL.createObjectURL(new Blob(["wanted"]));
  const listening = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      const job = { route, body, token, resolve, reject };
      const onAbort = () => cancel(job, signal?.reason);
      signal?.addEventListener("abort", onAbort, { signal: listening.signal });
      queue.push(job);
      assignJobs();
    });
  } finally {
    listening.abort();
    URL.revokeObjectURL(token);
  }
}

ensureWorker();
addEventListener("online", ensureWorker);
