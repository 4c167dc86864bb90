// Makes python-sat's library call its own small functions directly.
//
// It imports them from itself, and Emscripten sends each such call through JavaScript, which makes a
// hard round several times slower. An instance cannot be given its own exports, but it can be given
// those of a twin, which shares its memory. So a chain of twins serves calls as deep as it is long.

const OURS = /Gluecard4|Minicard/;
const DEPTH = 4;

export function shortenSolverCalls() {
  const { Instance, Module } = WebAssembly;
  WebAssembly.Instance = new Proxy(Instance, {
    construct(_, [module, imports]) {
      let instance = new Instance(module, imports);
      const own = Module.imports(module).filter(({ module, name }) => module === "env" && OURS.test(name));
      for (let depth = 0; own.length && depth < DEPTH; depth++) {
        const { exports } = instance;
        const env = Object.create(
          imports.env,
          Object.fromEntries(own.map(({ name }) => [name, { value: exports[name] ?? imports.env[name] }])),
        );
        instance = new Instance(module, { ...imports, env });
      }
      return instance;
    },
  });
}
