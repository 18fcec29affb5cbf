import { BufferImageSource, Geometry, Mesh, UniformGroup, type Shader } from 'pixi.js';
import type { Box } from '../camera.js';
import type { Tiles } from '../tiles.js';
import type { Lens } from './lens.js';

const NOISE_SIDE = 256;

const VERTEX = `
in vec2 aPosition;
out vec2 vAt;
void main() {
  gl_Position = vec4(aPosition, 0.0, 1.0);
  vAt = uView.xy + aPosition / uView.zw;
}`;

const HEAD = `
uniform sampler2D uNoise;
uniform sampler2D uMap;
uniform vec4 uBounds;
uniform float uTile;
in vec2 vAt;
vec2 onMap(vec2 at) { return (at - uBounds.xy) / (uBounds.zw - uBounds.xy); }
float outside() { vec2 gap = max(uBounds.xy - vAt, vAt - uBounds.zw); return max(gap.x, gap.y); }
`;

/** The map's channels are hill, forest and marsh. Noise bends their edges, so that no tile shows as a square. */
const MEADOW = `${HEAD}
void main() {
  vec4 broad = texture(uNoise, vAt / (uTile * 44.0));
  vec4 fine = texture(uNoise, vAt / 23.0);
  vec2 bent = vAt + (broad.ba - 0.5) * uTile * 1.1 + (fine.rg - 0.5) * 0.9;
  vec3 cover = texture(uMap, onMap(bent)).rgb;
  float above = texture(uMap, onMap(bent - vec2(0.12, 0.4) * uTile)).r;
  vec3 ground = mix(vec3(0.325, 0.455, 0.255), vec3(0.435, 0.535, 0.295), smoothstep(0.25, 0.75, broad.r));
  ground = mix(ground, vec3(0.52, 0.50, 0.34), smoothstep(0.62, 0.8, broad.g + (fine.b - 0.5) * 0.25) * 0.6);
  float edge = 0.03 + 0.9 / (uZoom * uTile);
  float hill = smoothstep(0.5 - edge, 0.5 + edge, cover.r);
  float slope = smoothstep(0.5 - edge, 0.5 + edge, above) * (1.0 - hill);
  ground = mix(ground, ground * vec3(1.2, 1.14, 1.04) + 0.035, hill);
  ground += 0.06 * hill * (1.0 - smoothstep(0.5, 0.8, cover.r));
  ground = mix(ground, vec3(0.41, 0.36, 0.245) * (0.6 + 0.55 * cover.r + 0.4 * fine.b), slope * 0.9);
  ground = mix(ground, vec3(0.21, 0.335, 0.2), smoothstep(0.25, 0.7, cover.g) * 0.85);
  ground = mix(ground, vec3(0.3, 0.365, 0.265), smoothstep(0.2, 0.55, cover.b));
  float pool = cover.b * (0.3 + fine.g * 0.6 + broad.a * 0.5);
  ground = mix(ground, mix(vec3(0.36, 0.5, 0.48), vec3(0.235, 0.39, 0.42), smoothstep(0.76, 0.9, pool)), smoothstep(0.73, 0.77, pool));
  ground *= 0.93 + 0.14 * fine.a;
  color = vec4(mix(ground, vec3(0.115, 0.185, 0.135), smoothstep(-0.3, 0.9, outside() / uTile)), 1.0);
}`;

const GRAPH_PAPER = `${HEAD}
void main() {
  float pitch = exp2(ceil(log2(48.0 / uZoom)));
  vec2 gap = abs(fract(vAt / pitch + 0.5) - 0.5) * pitch * uZoom;
  color = vec4(vec3(0.085, 0.105, 0.135) + 0.035 * (1.0 - min(min(gap.x, gap.y), 1.0)), 1.0);
}`;

const FOG = `${HEAD}
void main() {
  vec4 wisps = texture(uNoise, vAt / (uTile * 30.0));
  float light = texture(uMap, onMap(vAt + (wisps.ba - 0.5) * uTile * 1.2)).r;
  light *= 1.0 - smoothstep(0.0, 4.0, outside() / uTile);
  float thickness = (1.0 - smoothstep(0.05, 0.95, light)) * (0.37 + 0.14 * wisps.r);
  color = vec4(vec3(0.06, 0.085, 0.15), 1.0) * thickness;
}`;

/** A number from 0 to 1 that is always the same for the same three ints. */
export function scatter(x: number, y: number, salt: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Value noise that repeats. Red and green are broad, and blue and alpha are fine. */
function noise(): Uint8Array {
  const bytes = new Uint8Array(NOISE_SIDE ** 2 * 4);
  const ease = (t: number): number => t * t * (3 - 2 * t);
  [5, 7, 20, 28].forEach((cells, channel) => {
    const sums = new Float32Array(NOISE_SIDE ** 2);
    [0.55, 0.3, 0.15].forEach((weight, octave) => {
      const count = cells << octave;
      const knots = Float32Array.from({ length: count * count }, (_, i) => scatter(i, octave, channel));
      for (let i = 0; i < sums.length; i++) {
        const x = ((i % NOISE_SIDE) * count) / NOISE_SIDE;
        const y = (Math.floor(i / NOISE_SIDE) * count) / NOISE_SIDE;
        const [left, right, u, v] = [x | 0, ((x | 0) + 1) % count, ease(x % 1), ease(y % 1)];
        const [top, bottom] = [(y | 0) * count, (((y | 0) + 1) % count) * count];
        const upper = knots[top + left]! * (1 - u) + knots[top + right]! * u;
        const lower = knots[bottom + left]! * (1 - u) + knots[bottom + right]! * u;
        sums[i]! += weight * (upper * (1 - v) + lower * v);
      }
    });
    sums.forEach((sum, i) => (bytes[i * 4 + channel] = sum * 255));
  });
  return bytes;
}

const imageOf = (resource: Uint8Array, width: number, height: number, more = {}): BufferImageSource =>
  new BufferImageSource({ resource, width, height, format: 'rgba8unorm', alphaMode: 'no-premultiply-alpha', ...more });

/** The tiles at twice their resolution and blurred. `write` adds one tile's share to a texel. */
function soften({ columns, rows }: Tiles, write: (texel: number, tile: number, share: number) => void): void {
  for (let y = 0; y < rows * 2; y++) {
    const [row, nextRow] = [y >> 1, Math.max(0, Math.min(rows - 1, (y >> 1) + (y & 1 ? 1 : -1)))];
    for (let x = 0; x < columns * 2; x++) {
      const column = x >> 1;
      const nextColumn = Math.max(0, Math.min(columns - 1, column + (x & 1 ? 1 : -1)));
      const texel = (y * columns * 2 + x) * 4;
      write(texel, row * columns + column, 0.4225);
      write(texel, row * columns + nextColumn, 0.2275);
      write(texel, nextRow * columns + column, 0.2275);
      write(texel, nextRow * columns + nextColumn, 0.1225);
    }
  }
}

/** What lies under everything, and the fog that lies over it. Each is one triangle that fills the window. */
export class Ground {
  readonly meadow: Mesh<Geometry, Shader>;
  readonly paper: Mesh<Geometry, Shader>;
  readonly fog: Mesh<Geometry, Shader>;
  private readonly group = new UniformGroup({
    uBounds: { value: new Float32Array(4), type: 'vec4<f32>' },
    uTile: { value: 1, type: 'f32' },
  });
  private shown: { tiles?: Tiles; covers?: number; light?: number } = {};

  constructor(lens: Lens) {
    const uNoise = imageOf(noise(), NOISE_SIDE, NOISE_SIDE, { addressMode: 'repeat' });
    const geometry = new Geometry({ attributes: { aPosition: [-1, -1, 3, -1, -1, 3] } });
    const mesh = (fragment: string) => {
      const resources = { ground: this.group, uNoise, uMap: imageOf(new Uint8Array(4), 1, 1) };
      return new Mesh({ geometry, shader: lens.shader(VERTEX, fragment, resources) });
    };
    [this.meadow, this.paper, this.fog] = [mesh(MEADOW), mesh(GRAPH_PAPER), mesh(FOG)];
  }

  show(tiles: Tiles, { left, top, right, bottom }: Box, isMeadow: boolean): void {
    this.meadow.visible = isMeadow;
    this.paper.visible = !isMeadow;
    this.fog.visible = tiles.hasFog;
    this.group.uniforms.uBounds.set([left, top, right, bottom]);
    this.group.uniforms.uTile = tiles.isEmpty ? (right - left) / 48 : tiles.size;
    this.group.update();
    const shown = this.shown.tiles === tiles ? this.shown : {};
    const { covers, light } = tiles;
    if (shown.covers !== tiles.coverVersion)
      this.paint(this.meadow, tiles, (bytes, texel, tile, share) => {
        if (covers[tile]! > 0) bytes[texel + covers[tile]! - 1]! += 255 * share;
      });
    if (shown.light !== tiles.lightVersion)
      this.paint(this.fog, tiles, (bytes, texel, tile, share) => void (bytes[texel]! += 255 * share * light[tile]!));
    this.shown = { tiles, covers: tiles.coverVersion, light: tiles.lightVersion };
  }

  private paint(
    { shader }: Mesh<Geometry, Shader>,
    tiles: Tiles,
    write: (bytes: Uint8Array, texel: number, tile: number, share: number) => void,
  ): void {
    const [width, height] = [tiles.columns * 2, tiles.rows * 2];
    const old = shader!.resources.uMap as BufferImageSource;
    const fits = old.width === width && old.height === height;
    const image = fits ? old : imageOf(new Uint8Array(width * height * 4), width, height);
    const bytes = (image.resource as Uint8Array).fill(0);
    soften(tiles, (texel, tile, share) => write(bytes, texel, tile, share));
    image.update();
    if (fits) return;
    shader!.resources.uMap = image;
    old.destroy();
  }
}
