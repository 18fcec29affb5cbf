import { Buffer, BufferUsage, Geometry, Mesh, type Shader } from 'pixi.js';
import { FEET } from '../art/pen.js';
import { CELLS_ACROSS, type Atlas } from './atlas.js';
import { PLAIN, type Lens } from './lens.js';

/** x, y, width, height; angle, cell, extra, anchor; tint. */
const WORDS = 9;
const DEPTHS = 2048;
/** In place of a cell: a solid rectangle, and a circle whose `extra` is the thickness of its line. */
const BEAM = -1;
const CIRCLE = -2;

const VERTEX = `
in vec2 aPosition;
in vec4 aPlace;
in vec4 aPose;
in vec4 aTint;
out vec2 vAt;
flat out vec4 vTint;
flat out vec4 vForm;
void main() {
  float cell = aPose.y;
  // A drawn shape gets a pixel more on each side, in which its edge fades.
  vec2 size = aPlace.zw + (cell < 0.0 ? 2.0 / uZoom : 0.0);
  vec2 corner = (aPosition - vec2(0.5, aPose.w)) * size;
  float c = cos(aPose.x), s = sin(aPose.x);
  gl_Position = vec4((aPlace.xy + mat2(c, s, -s, c) * corner - uView.xy) * uView.zw, 0.0, 1.0);
  float row = floor((cell + 0.5) / ${CELLS_ACROSS}.0);
  vec2 inset = 0.5 + (aPosition - 0.5) * 0.96;
  vAt = cell < 0.0 ? corner * uZoom : (vec2(cell - row * ${CELLS_ACROSS}.0, row) + inset) / ${CELLS_ACROSS}.0;
  vTint = vec4(aTint.rgb * aTint.a, aTint.a);
  vForm = vec4(aPlace.zw * uZoom * 0.5, cell, aPose.z);
}`;

const FRAGMENT = `
uniform sampler2D uAtlas;
in vec2 vAt;
flat in vec4 vTint;
flat in vec4 vForm;
void main() {
  vec4 texel = texture(uAtlas, vAt, -0.6);
  if (vForm.z >= 0.0) {
    color = mix(texel, texel.aaaa, vForm.w) * vTint;
  } else if (vForm.z == ${BEAM}.0) {
    vec2 cover = clamp(vForm.xy - abs(vAt) + 0.5, 0.0, 1.0);
    color = vTint * cover.x * cover.y;
  } else {
    float depth = (1.0 - length(vAt / vForm.xy)) * vForm.y;
    color = vTint * clamp(min(depth, vForm.w * uZoom - depth) + 0.5, 0.0, 1.0);
  }
}`;

/** Pictures that are drawn in one call, in the order given. Those past the capacity are left out. */
export class Sprites {
  readonly mesh: Mesh<Geometry, Shader>;
  count = 0;
  private readonly capacity: number;
  private readonly buffer: Buffer;
  private readonly floats: Float32Array;
  private readonly words: Uint32Array;
  private spare: Uint32Array | undefined;

  constructor(lens: Lens, atlas: Atlas, capacity: number) {
    this.capacity = capacity;
    this.floats = new Float32Array(capacity * WORDS);
    this.words = new Uint32Array(this.floats.buffer);
    this.buffer = new Buffer({ data: this.floats, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
    const each = { buffer: this.buffer, stride: WORDS * 4, instance: true };
    const geometry = new Geometry({
      attributes: {
        aPosition: [0, 0, 1, 0, 1, 1, 0, 1],
        aPlace: { ...each, format: 'float32x4', offset: 0 },
        aPose: { ...each, format: 'float32x4', offset: 16 },
        aTint: { ...each, format: 'unorm8x4', offset: 32 },
      },
      indexBuffer: [0, 1, 2, 0, 2, 3],
    });
    this.mesh = new Mesh({ geometry, shader: lens.shader(VERTEX, FRAGMENT, { uAtlas: atlas.source }) });
  }

  /** `anchor` is how far down the picture (x, y) lies. A negative width mirrors it, and `extra` whitens it. */
  // prettier-ignore
  add(cell: number, x: number, y: number, width: number, height: number, tint = PLAIN, angle = 0, anchor = 0.5, extra = 0): void {
    if (this.count === this.capacity) return;
    const { floats } = this;
    const at = this.count++ * WORDS;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = width;
    floats[at + 3] = height;
    floats[at + 4] = angle;
    floats[at + 5] = cell;
    floats[at + 6] = extra;
    floats[at + 7] = anchor;
    this.words[at + 8] = tint;
  }

  stand(cell: number, x: number, y: number, side: number, tint = PLAIN, flip = 1): void {
    this.add(cell, x, y, side * flip, side, tint, 0, FEET);
  }

  bar(x: number, y: number, width: number, height: number, tint: number): void {
    this.add(BEAM, x, y, width, height, tint);
  }

  line(fromX: number, fromY: number, toX: number, toY: number, width: number, tint: number): void {
    const [across, down] = [toX - fromX, toY - fromY];
    this.add(
      BEAM,
      fromX + across / 2,
      fromY + down / 2,
      Math.hypot(across, down),
      width,
      tint,
      Math.atan2(down, across),
    );
  }

  circle(x: number, y: number, radius: number, thickness: number, tint: number, squash = 1): void {
    this.add(CIRCLE, x, y, radius * 2, radius * 2 * squash, tint, 0, 0.5, thickness);
  }

  /** Puts the nearer in front of the further, by a counting sort of y. */
  sortByDepth(top: number, bottom: number): void {
    const { floats, words, count } = this;
    const spare = (this.spare ??= new Uint32Array(words.length));
    const starts = new Uint32Array(DEPTHS + 1);
    const scale = DEPTHS / (bottom - top);
    const depthOf = (i: number): number =>
      Math.max(0, Math.min(DEPTHS - 1, ((floats[i * WORDS + 1]! - top) * scale) | 0));
    for (let i = 0; i < count; i++) starts[depthOf(i) + 1]!++;
    for (let depth = 0; depth < DEPTHS; depth++) starts[depth + 1]! += starts[depth]!;
    for (let i = 0; i < count; i++) {
      const to = starts[depthOf(i)]!++ * WORDS;
      for (let word = 0; word < WORDS; word++) spare[to + word] = words[i * WORDS + word]!;
    }
    words.set(spare.subarray(0, count * WORDS));
  }

  /** Hands the pictures to the mesh, and begins a new list. */
  flush(): void {
    this.mesh.visible = this.count > 0;
    this.mesh.geometry.instanceCount = this.count;
    if (this.count > 0) this.buffer.update(this.count * WORDS * 4);
    this.count = 0;
  }
}
