// Runs the manual's examples as a user's page would.

export async function draw({ script, shader }) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const gl = canvas.getContext('webgl2', { preserveDrawingBuffer: true });
  const source = script.replaceAll("'isoglyph'", `'${location.origin}/work/node_modules/isoglyph/dist/index.js'`);
  await import(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
  const pixels = new Uint32Array(canvas.width * canvas.height);
  gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));

  const fragment = gl.createShader(gl.FRAGMENT_SHADER);
  gl.shaderSource(fragment, `#version 300 es\nprecision highp float;\n${shader}\nin vec2 uv;\nout vec4 color;\nvoid main() { color = vec4(coverage(uv)); }`);
  gl.compileShader(fragment);
  return { colors: new Set(pixels).size, complaints: gl.getShaderInfoLog(fragment) };
}
