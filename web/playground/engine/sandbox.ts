import type { EngineFiles } from "./downloads.ts";
import frameSource from "./sandbox.html?raw";

export interface WorkerConnection {
  port: MessagePort;
  /** Rejects if the file does not compile. */
  giveFullEngine(wasm: ArrayBuffer): Promise<void>;
  giveLaterCode(json: string): void;
  end(): void;
}

/**
 * A frame with an origin of its own, which gives it no storage, and with a policy that forbids every
 * request. Its workers inherit both. Scripts run only in those: a frame could navigate itself.
 */
export class Sandbox {
  private readonly frame = document.createElement("iframe");
  private readonly opened: Promise<unknown>;
  private readonly equipped: Promise<unknown>;
  private fullEngine: Promise<void> | undefined;
  private nextId = 0;

  constructor(files: EngineFiles) {
    const { frame } = this;
    frame.sandbox.add("allow-scripts");
    frame.hidden = true;
    frame.title = "Engine";
    frame.srcdoc = frameSource;
    const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
    document.body.append(frame);
    const handOver = async (type: keyof EngineFiles) => {
      const [file] = await Promise.all([files[type], loaded]);
      this.post({ type, file });
    };
    this.opened = handOver("workerCode");
    this.equipped = Promise.all([this.opened, handOver("wasm")]);
  }

  private post(message: object, ports: MessagePort[] = []): void {
    this.frame.contentWindow?.postMessage(message, "*", ports);
  }

  /** A compiled module cannot cross to another origin, so the frame compiles it for its workers. */
  private compileFullEngine(file: ArrayBuffer): Promise<void> {
    const { port1, port2 } = new MessageChannel();
    this.post({ type: "fullWasm", file }, [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data: failure }) => {
        port1.close();
        if (!failure) return resolve();
        this.fullEngine = undefined;
        reject(new Error(`what the site sent is damaged (${failure})`));
      };
    });
  }

  async startWorker(): Promise<WorkerConnection> {
    // A worker reads its own code while the engine is still on its way.
    await Promise.race([this.opened, this.equipped]);
    const id = this.nextId++;
    const { port1, port2 } = new MessageChannel();
    this.post({ type: "start", id }, [port2]);
    await this.equipped;
    return {
      port: port1,
      giveFullEngine: async (wasm) => {
        this.fullEngine ??= this.compileFullEngine(wasm);
        await this.fullEngine;
        this.post({ type: "giveFullEngine", id });
      },
      giveLaterCode: (file) => this.post({ type: "giveLaterCode", id, file }),
      end: () => {
        port1.close();
        this.post({ type: "end", id });
      },
    };
  }

  close(): void {
    this.frame.remove();
  }
}
