// Starting a WebAssembly module, and passing values to it.

export type Pointer = number;

export interface HeapFunctions {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(block: Pointer): void;
  web_release_function(): Pointer;
  web_bytes_in_use(): number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * One instance of a module. The views of its memory are replaced whenever the memory grows, so do not keep a view
 * across a call.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it is the type of `call`.
export class Wasm<Functions extends HeapFunctions> {
  call!: Functions;
  u8 = new Uint8Array();
  i32 = new Int32Array();
  f32 = new Float32Array();
  f64 = new Float64Array();
  #temporaries: Pointer[] = [];

  /** `page` has the functions that the module imports. */
  async start(module: WebAssembly.Module | Promise<WebAssembly.Module>, page: WebAssembly.ModuleImports = {}): Promise<this> {
    const { exports } = await WebAssembly.instantiate(await module, {
      page,
      env: { emscripten_notify_memory_growth: () => { this.#makeViews(); } },
      wasi_snapshot_preview1: this.#system(await module),
    });
    this.call = exports as unknown as Functions;
    this.#makeViews();
    this.call._initialize();
    return this;
  }

  allocate(size: number): Pointer {
    const block = size < 2 ** 31 ? this.call.malloc(Math.max(size, 1)) : 0;
    if (!block) throw new Error('isoglyph is out of memory');
    return block;
  }

  /** Runs `work`, and then frees the temporaries that it has made. */
  scoped<Result>(work: () => Result): Result {
    const count = this.#temporaries.length;
    try {
      return work();
    } finally {
      for (const block of this.#temporaries.splice(count)) this.call.free(block);
    }
  }

  /** Allocates a temporary that is filled with zeros. */
  zeros(size: number): Pointer {
    const block = this.allocate(size);
    this.#temporaries.push(block);
    this.u8.fill(0, block, block + size);
    return block;
  }

  /** Allocates a temporary with the text as null-terminated UTF-8. */
  textWithSize(text: string): [Pointer, number] {
    const block = this.zeros(3 * text.length + 1);
    return [block, encoder.encodeInto(text, this.u8.subarray(block, block + 3 * text.length)).written];
  }

  text(text: string): Pointer {
    return this.textWithSize(text)[0];
  }

  /** A temporary isoglyph_bytes, whose contents the module will free. */
  givenBytes(bytes: Uint8Array): Pointer {
    const [struct, block] = [this.zeros(16), this.allocate(bytes.length)];
    this.u8.set(bytes, block);
    this.i32.set([block, bytes.length, this.call.web_release_function(), block], struct >> 2);
    return struct;
  }

  readText(start: Pointer, size = this.u8.indexOf(0, start) - start): string {
    return decoder.decode(this.u8.subarray(start, start + size));
  }

  int(at: Pointer): number {
    return this.i32[at >> 2] ?? 0;
  }

  double(at: Pointer): number {
    return this.f64[at >> 3] ?? 0;
  }

  /** Reads a 64-bit integer, which must be exact as a double. */
  wide(at: Pointer): number {
    return (this.int(at) >>> 0) + this.int(at + 4) * 2 ** 32;
  }

  #makeViews(): void {
    const { buffer } = this.call.memory;
    [this.u8, this.i32, this.f32, this.f64] = [new Uint8Array(buffer), new Int32Array(buffer), new Float32Array(buffer), new Float64Array(buffer)];
  }

  /**
   * Stubs for WASI. The C library imports more of WASI than the modules use, since they have no files and no
   * environment.
   */
  #system(module: WebAssembly.Module): WebAssembly.ModuleImports {
    const NOT_SUPPORTED = 58;
    return {
      ...Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => NOT_SUPPORTED])),
      clock_time_get: (_clock: number, _precision: bigint, nanoseconds: Pointer) => {
        const now = performance.now() * 1e6;
        this.i32[nanoseconds >> 2] = now % 2 ** 32;
        this.i32[(nanoseconds >> 2) + 1] = now / 2 ** 32;
        return 0;
      },
      random_get: (start: Pointer, size: number) => {
        crypto.getRandomValues(this.u8.subarray(start, start + size));
        return 0;
      },
    };
  }
}
