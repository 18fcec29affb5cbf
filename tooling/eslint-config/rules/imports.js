import { isBuiltin } from 'node:module';
import path from 'node:path';

const CORE = 'packages/core';

/** The text that a module's name is known to start with. */
function knownText(node) {
  if (node?.type === 'TemplateLiteral') return node.quasis[0].value.cooked;
  if (node?.type === 'BinaryExpression') return knownText(node.left);
  return typeof node?.value === 'string' ? node.value : undefined;
}

/** A rule that shows `forbids` every module that a file names, however it names it. */
function importRule(message, forbids) {
  return {
    meta: { type: 'problem', schema: [], messages: { forbidden: message } },
    create(context) {
      const check = (node) => {
        const specifier = knownText(node);
        if (specifier === undefined || !forbids(specifier, context, node.parent)) return;
        context.report({ node, messageId: 'forbidden', data: { specifier } });
      };
      return {
        'ImportDeclaration, ExportNamedDeclaration, ExportAllDeclaration, ImportExpression, TSImportType': (node) =>
          check(node.source),
        TSExternalModuleReference: (node) => check(node.expression),
        'CallExpression[callee.name="require"]': (node) => check(node.arguments[0]),
      };
    },
  };
}

/** The workspace that holds a file, such as `packages/core`. */
function workspaceOf(file, { settings }) {
  return path.relative(settings.tercioRoot, file).split(path.sep).slice(0, 2).join('/');
}

function leavesForMoreThanCore(specifier, context) {
  const own = workspaceOf(context.filename, context);
  if (specifier.startsWith('@tercio/')) return ![CORE, own].includes(`packages/${specifier.split('/')[1]}`);
  if (!specifier.startsWith('.') && !path.isAbsolute(specifier)) return false;
  // Even core is out of bounds by path: the path would not survive publishing.
  return workspaceOf(path.resolve(path.dirname(context.filename), specifier), context) !== own;
}

export const onlyCore = importRule(
  'A package imports no workspace package but @tercio/core, by name. Take what "{{specifier}}" offers through a port.',
  leavesForMoreThanCore,
);

export const pluginsInComposition = importRule(
  'An app names packages other than @tercio/core only in src/composition.ts. Import "{{specifier}}" there.',
  leavesForMoreThanCore,
);

export const noNodeBuiltins = importRule(
  'A browser cannot load "{{specifier}}". Keep Node-only code in a *.node.ts file, behind its own export or import().',
  (specifier, _context, parent) =>
    specifier.startsWith('node:') || isBuiltin(specifier) || (/\.node\.[jt]s$/.test(specifier) && loadsEagerly(parent)),
);

function loadsEagerly({ type, importKind, exportKind }) {
  return type.endsWith('Declaration') && importKind !== 'type' && exportKind !== 'type';
}
