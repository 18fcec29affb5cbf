import { GlProgram, Shader, UniformGroup } from 'pixi.js';
import type { Camera } from '../camera.js';

/** The camera as every shader sees it. */
export class Lens {
  private readonly group = new UniformGroup({
    /** The centre, and the factors from the field to clip space. */
    uView: { value: new Float32Array(4), type: 'vec4<f32>' },
    /** Device pixels to a unit of the field. */
    uZoom: { value: 1, type: 'f32' },
  });

  aim({ x, y, zoom, width, height }: Camera, resolution: number): void {
    this.group.uniforms.uView.set([x, y, (2 * zoom) / width, (-2 * zoom) / height]);
    this.group.uniforms.uZoom = zoom * resolution;
    this.group.update();
  }

  shader(vertex: string, fragment: string, resources: Record<string, unknown>): Shader {
    const head = '#version 300 es\nuniform vec4 uView;\nuniform float uZoom;\n';
    const glProgram = GlProgram.from({
      vertex: head + vertex,
      fragment: `${head}out vec4 color;\n${fragment}`,
      preferredFragmentPrecision: 'highp',
    });
    return new Shader({ glProgram, resources: { lens: this.group, ...resources } });
  }
}

/** Four bytes as a `unorm8x4` attribute reads them. */
export const tint = (rgb: number, alpha = 1): number =>
  (((alpha * 255) << 24) | ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16)) >>> 0;

export const PLAIN = tint(0xffffff);
