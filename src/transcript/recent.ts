/** A map that forgets its oldest entries, so that memory stays bounded. */
export class Recent<Value> {
  private young = new Map<string, Value>();
  private old = new Map<string, Value>();

  constructor(private readonly size: number = 30_000) {}

  get(key: string): Value | undefined {
    return this.young.get(key) ?? this.old.get(key);
  }

  set(key: string, value: Value): void {
    if (this.young.size >= this.size) [this.old, this.young] = [this.young, new Map()];
    this.young.set(key, value);
  }
}
