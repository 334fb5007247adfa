// The two WebAssembly modules are stored compressed, so that they are small whatever the server does.

/** Fetches and compiles one. `count` is told of the bytes as they arrive. */
export async function compile(name, count = () => {}) {
  const response = await fetch(new URL(`${name}.wasm.bin`, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      count(chunk.length);
      output.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}
