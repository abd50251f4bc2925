/** The build makes this from the functions of glsl.ts, for each of its shaders. See wgsl.js. */
declare module 'shaders.wgsl' {
  const shaders: Record<0 | 3 | 4 | 6 | 7, { vertex: string; fragment: string }>;
  export default shaders;
}
