/** A timer that can be paused. */
export class Countdown {
  private timer: number | undefined;
  private startTime = 0;
  private pauses = 0;
  private isCancelled = false;

  constructor(
    private milliseconds: number,
    private readonly expire: () => void,
  ) {
    this.start();
  }

  private start(): void {
    this.startTime = performance.now();
    this.timer = window.setTimeout(this.expire, this.milliseconds);
  }

  async pauseFor(work: Promise<void>): Promise<void> {
    if (this.pauses++ === 0) {
      clearTimeout(this.timer);
      this.milliseconds -= performance.now() - this.startTime;
    }
    try {
      await work;
    } finally {
      if (--this.pauses === 0 && !this.isCancelled) this.start();
    }
  }

  cancel(): void {
    this.isCancelled = true;
    clearTimeout(this.timer);
  }
}
