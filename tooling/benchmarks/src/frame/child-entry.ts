import type { ChildCall, ChildReply } from './child.js';

async function answer({ module, name, input }: ChildCall): Promise<ChildReply> {
  try {
    const exported = ((await import(module)) as Record<string, unknown>)[name];
    if (typeof exported !== 'function') return { error: `${module} exports no function called ${name}.` };
    return { result: await exported(input) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

process.send!(await answer(JSON.parse(process.argv[2]!) as ChildCall), () => process.exit());
