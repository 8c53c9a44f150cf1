// Reads and writes single protobuf fields by number, so that one proxy serves every version of CRI.

type Value = Buffer | number;

const [VARINT, FIXED_64, SIZED] = [0, 1, 2];

function valuesOf(message: Buffer, number: number): Value[] {
  const values: Value[] = [];
  let at = 0;
  const varint = (): number => {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = message.readUInt8(at++);
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  };
  const bytes = (length: number): Buffer => message.subarray(at, (at += length));
  while (at < message.length) {
    const tag = varint();
    const wire = tag & 7;
    const value = wire === VARINT ? varint() : bytes(wire === SIZED ? varint() : wire === FIXED_64 ? 8 : 4);
    if (tag >> 3 === number) values.push(value);
  }
  return values;
}

const valueAt = (message: Buffer, path: number[]): Value | undefined =>
  path.reduce<Value | undefined>(
    (value, number) => (typeof value === 'object' ? valuesOf(value, number)[0] : undefined),
    message,
  );

export const textAt = (message: Buffer, ...path: number[]): string => String(valueAt(message, path) ?? '');
export const numberAt = (message: Buffer, ...path: number[]): number => Number(valueAt(message, path) ?? 0);
export const textsAt = (message: Buffer, number: number): string[] => valuesOf(message, number).map(String);

/** Encodes one field whose value is below 128, or shorter than 128 bytes. */
export const field = (number: number, value: Value | string): Buffer =>
  typeof value === 'number'
    ? Buffer.from([(number << 3) | VARINT, value])
    : Buffer.concat([Buffer.from([(number << 3) | SIZED, Buffer.byteLength(value)]), Buffer.from(value)]);
