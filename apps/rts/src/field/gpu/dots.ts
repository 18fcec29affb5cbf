import { Buffer, BufferUsage, Geometry, Mesh, UniformGroup, type Shader } from 'pixi.js';
import type { Lens } from './lens.js';

/** The last place and the next; the size, which is negative for a diamond; the tint. */
const WORDS = 6;

const VERTEX = `
uniform float uAlpha;
uniform float uLeast;
in vec4 aPosition;
in float aSize;
in vec4 aTint;
flat out vec4 vTint;
flat out vec2 vForm;
void main() {
  gl_Position = vec4((mix(aPosition.xy, aPosition.zw, uAlpha) - uView.xy) * uView.zw, 0.0, 1.0);
  float pixels = max(abs(aSize) * uZoom * 1.25, uLeast);
  gl_PointSize = pixels;
  vTint = vec4(aTint.rgb * aTint.a, aTint.a);
  vForm = vec2(pixels, aSize);
}`;

const FRAGMENT = `
flat in vec4 vTint;
flat in vec2 vForm;
void main() {
  vec2 at = abs(gl_PointCoord - 0.5) * 2.0;
  float reach = vForm.y < 0.0 ? (at.x + at.y) * 0.85 : length(at);
  float detail = smoothstep(2.5, 5.0, vForm.x);
  color = vTint * mix(1.0, clamp((1.0 - reach) * vForm.x * 0.5 + 0.6, 0.0, 1.0), detail);
  color.rgb *= 1.0 - 0.55 * detail * smoothstep(0.6, 1.0, reach);
}`;

/** Rows seen from afar, as points. The list is made once a tick, and the GPU moves them in between. */
export class Dots {
  readonly mesh: Mesh<Geometry, Shader>;
  private readonly buffer = new Buffer({
    data: new Float32Array(WORDS),
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
  });
  private readonly group = new UniformGroup({ uAlpha: { value: 1, type: 'f32' }, uLeast: { value: 2, type: 'f32' } });
  private floats = new Float32Array(0);
  private words = new Uint32Array(0);
  private count = 0;

  constructor(lens: Lens) {
    const each = { buffer: this.buffer, stride: WORDS * 4 };
    const geometry = new Geometry({
      topology: 'point-list',
      attributes: {
        aPosition: { ...each, format: 'float32x4', offset: 0 },
        aSize: { ...each, format: 'float32', offset: 16 },
        aTint: { ...each, format: 'unorm8x4', offset: 20 },
      },
    });
    this.mesh = new Mesh({ geometry, shader: lens.shader(VERTEX, FRAGMENT, { dots: this.group }) });
  }

  begin(most: number): void {
    this.count = 0;
    if (most * WORDS <= this.floats.length) return;
    this.floats = new Float32Array(2 * most * WORDS);
    this.words = new Uint32Array(this.floats.buffer);
  }

  add(fromX: number, fromY: number, x: number, y: number, size: number, tint: number): void {
    const { floats } = this;
    const at = this.count++ * WORDS;
    floats[at] = fromX;
    floats[at + 1] = fromY;
    floats[at + 2] = x;
    floats[at + 3] = y;
    floats[at + 4] = size;
    this.words[at + 5] = tint;
  }

  flush(): void {
    this.mesh.visible = this.count > 0;
    if (this.count > 0) this.buffer.data = this.floats.subarray(0, this.count * WORDS);
  }

  moveTo(alpha: number, leastPixels: number): void {
    Object.assign(this.group.uniforms, { uAlpha: alpha, uLeast: leastPixels });
    this.group.update();
  }
}
