// What Emscripten makes of engine.cpp.

interface Engine {
  HEAPU8: Uint8Array;
  stackSave(): number;
  stackRestore(pointer: number): void;
  _emscripten_stack_set_limits(base: number, end: number): void;
  _malloc(bytes: number): number;
  _free(block: number): void;
  _hashlife_answer(id: number, method: number, target: number, body: number, size: number): Promise<void>;
}

export default function start(given: {
  reply(id: number, status: number, body: Uint8Array<ArrayBuffer>, details: string, state: string): void;
}): Promise<Engine>;
