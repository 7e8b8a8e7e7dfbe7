// Packets: a line of JSON, then runs of zigzag varints. apps/maniple/viewer/packet.hpp is the other end.

const LINE_FEED = 10;

export class Reader {
  private offset = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.offset >= this.bytes.length;
  }

  line(): unknown {
    const end = this.bytes.indexOf(LINE_FEED, this.offset);
    if (end < 0) throw new Error("The data is cut short.");
    const text = new TextDecoder().decode(this.bytes.subarray(this.offset, end));
    this.offset = end + 1;
    return JSON.parse(text);
  }

  run(): Int32Array {
    const numbers = new Int32Array(this.number());
    for (let i = 0; i < numbers.length; i++) numbers[i] = this.number();
    return numbers;
  }

  private number(): number {
    let bits = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.offset++];
      if (byte === undefined) throw new Error("The data is cut short.");
      bits |= (byte & 0x7f) << shift;
      if (byte < 0x80) return (bits >>> 1) ^ -(bits & 1);
    }
  }
}
