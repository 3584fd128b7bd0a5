// Pyodide calls C through a trampoline in wasm-GC, which crashes tabs on iOS 18.3 and later (WebKit
// bug 293113). Where that does not compile it uses JavaScript, so on WebKit we see that it does not.

// An iPad calls itself a Mac, and no browser on iOS says "Chrome/".
const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrom(e|ium)\//.test(navigator.userAgent);

/** @param {string} indexURL */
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
  const pyodide = await (await import(`${indexURL}pyodide.mjs`)).loadPyodide({ indexURL });
  Object.assign(WebAssembly, { compile, Module });
  return pyodide;
}
