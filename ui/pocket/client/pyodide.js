// Starting Pyodide, with a workaround for iOS. Pyodide calls C through a trampoline in wasm-GC, which
// crashes tabs on iOS 18.3 and later (WebKit bug 293113). Where that trampoline does not compile,
// Pyodide uses one in JavaScript. So on WebKit we see to it that it does not compile.

// An iPad calls itself a Mac, and no browser on iOS says "Chrome/".
const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrom(e|ium)\//.test(navigator.userAgent);

/**
 * Load Pyodide and return it, avoiding a crash on iOS. Pyodide calls C through a small WebAssembly module, its
 * trampoline, which crashes WebKit's tab. If that module fails to compile, Pyodide uses JavaScript instead. So on
 * WebKit both ways of compiling it are made to fail, until Pyodide has loaded.
 * @param {string} indexURL The folder that holds its files.
 */
export async function startPyodide(indexURL) {
  const { compile, Module } = WebAssembly;
  if (isWebKit) {
    const refusal = new WebAssembly.CompileError("wasm-GC is not used on WebKit");
    WebAssembly.compile = () => Promise.reject(refusal);
    WebAssembly.Module = new Proxy(Module, {
      construct(_, [bytes]) {
        if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw refusal;
        return new Module(bytes);
      },
    });
  }
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL });
  Object.assign(WebAssembly, { compile, Module });
  return pyodide;
}
