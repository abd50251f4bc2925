/** The build puts each module into a script, gzipped and in Base64, which every bundler and server can handle. */
declare module '*.wasm' {
  const packed: string;
  export default packed;
}
