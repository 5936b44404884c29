import { deleteRemoteRefs, listRemoteRefs, pushRefs, type Link } from "../git/transport";
import { baseRef, transitFolder } from "./protocol";

/** A run's refs on the git remote, which exist only while some attempt needs them. */
export class Transit {
  private readonly offered = new Map<string, Promise<void>>();
  private users = 0;
  private sweeping: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly runKey: string,
    private readonly links: Link[],
  ) {}

  /** If `work` throws, a result may still be waiting there, so the refs stay for the next runner. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    this.users += 1;
    await this.sweeping;
    const result = await work();
    if (--this.users === 0) await (this.sweeping = this.sweep());
    return result;
  }

  /** The attempts of a wave share one push. */
  offer(link: Link, commit: string): Promise<void> {
    const key = `${link.repo.gitDir}\0${commit}`;
    const push = this.offered.get(key) ?? pushRefs(link, [baseRef(this.runKey, commit)]);
    this.offered.set(key, push);
    return push;
  }

  /** A ref left behind harms nothing, and the next sweep takes it. */
  private sweep(): Promise<unknown> {
    this.offered.clear();
    const folder = transitFolder(this.runKey);
    const clear = async (link: Link): Promise<void> =>
      deleteRemoteRefs(link, [...(await listRemoteRefs(link, folder)).keys()]);
    return Promise.all(this.links.map((link) => clear(link).catch(console.error)));
  }
}
