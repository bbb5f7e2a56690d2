import {
  fromWorker,
  type Kind,
  type LogLine,
  logLimit,
  logLine,
  type Reply,
  replies,
  type ToWorker,
  type Wish,
  wish,
} from "../protocol/messages.ts";
import { read, text } from "../protocol/schemas.ts";
import type { WorkerConnection } from "./sandbox.ts";

interface Handlers {
  onLog?: ((line: LogLine) => void) | undefined;
  /** If it rejects, the worker ends with that reason. */
  onWish?: (wish: Wish, connection: WorkerConnection) => Promise<void>;
}

interface Listener extends Handlers {
  resolve(body: unknown): void;
  reject(reason: unknown): void;
  logCount: number;
}

const startLimit = 60_000;

/** The page's end of one worker, which serves one request at a time. */
export class EngineWorker {
  /** The script that has run in it, and may have left anything behind. */
  script: string | undefined;
  hasOdsIncludes = false;
  /** Stands for the `.td` files that it has read as a spare. */
  filesReadAhead: string | undefined;
  isEnded = false;
  private readonly wishes = new Set<Wish>();
  private listener: Listener | undefined;

  private constructor(private readonly connection: WorkerConnection) {
    connection.port.onmessage = ({ data }) => {
      try {
        this.receive(data);
      } catch {
        this.end(new Error("the script interfered with the engine, and was stopped"));
      }
    };
  }

  static async connect(connection: WorkerConnection): Promise<EngineWorker> {
    const worker = new EngineWorker(connection);
    const timer = setTimeout(() => worker.end(new Error("the engine did not start")), startLimit);
    await worker.listen().finally(() => clearTimeout(timer));
    return worker;
  }

  private listen(handlers?: Handlers): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.listener = { ...handlers, resolve, reject, logCount: 0 };
    });
  }

  private receive(data: unknown): void {
    const { type, body } = read(fromWorker, data);
    const { listener } = this;
    if (!listener || listener.logCount > logLimit + 1) throw new TypeError("an unasked message");
    if (type === "log") {
      listener.logCount++;
      listener.onLog?.(read(logLine, body));
      return;
    }
    if (type === "needs") {
      const wanted = read(wish, body);
      // Each wait stops the clock, so a script must not be able to wait again and again.
      if (this.wishes.has(wanted) || !listener.onWish) throw new TypeError("an unexpected wish");
      this.wishes.add(wanted);
      listener.onWish(wanted, this.connection).catch((error: unknown) => this.end(error));
      return;
    }
    if (type === "failure") listener.reject(new Error(read(text, body)));
    else listener.resolve(body);
    this.listener = undefined;
  }

  async send<K extends Kind>(message: ToWorker<K>, handlers?: Handlers): Promise<Reply<K>> {
    this.connection.port.postMessage(message);
    const body = await this.listen(handlers);
    try {
      return read(replies[message.kind], body);
    } catch (error) {
      this.end();
      throw new Error(`the engine's reply was malformed (${(error as Error).message})`);
    }
  }

  /** Ends the worker, whatever it is doing. A request in progress fails with `reason`. */
  end(reason: unknown = new Error("the engine was shut down")): void {
    this.isEnded = true;
    this.connection.end();
    this.listener?.reject(reason);
    this.listener = undefined;
  }
}
