/** The build puts each module into a script, in Base64, which every bundler and server can handle. bundling.js packs it first. */
declare module '*.wasm' {
  const packed: string;
  export default packed;
}
