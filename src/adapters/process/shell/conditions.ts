// `case` and `[[ ]]`, which compare with patterns.
import type { Task } from '../../../kernel/task.ts';
import { holds } from '../applets/test.ts';
import { notModelled } from '../os/limits.ts';
import { matches } from '../os/patterns.ts';
import type { Shell } from './shell.ts';
import type { Case, CompoundList, TestExpression } from './syntax.ts';
import { patternOf, textOf } from './words.ts';

export function* chosenCase(shell: Shell, { word, items }: Case): Task<CompoundList | undefined> {
  const text = yield* textOf(shell, word);
  for (const { pattern, body, terminator = ';;' } of items) {
    if (terminator !== ';;') throw notModelled(`"${terminator}"`);
    for (const choice of pattern) if (matches(yield* patternOf(shell, choice), text)) return body;
  }
  return undefined;
}

export function* isTrue(shell: Shell, node: TestExpression): Task<boolean> {
  switch (node.type) {
    case 'TestGroup':
      return yield* isTrue(shell, node.expression);
    case 'TestNot':
      return (yield* isTrue(shell, node.operand)) === (node.negations.length % 2 === 0);
    case 'TestLogical': {
      const decisive = node.operator === '||';
      for (const operand of node.operands) if ((yield* isTrue(shell, operand)) === decisive) return decisive;
      return !decisive;
    }
    case 'TestUnary':
      if (!/^-[znefdsrwxLhSpbt]$/.test(node.operator)) throw notModelled(`"[[ ${node.operator} ]]"`);
      return holds(shell.process, [node.operator, yield* textOf(shell, node.operand)]);
    case 'TestBinary': {
      const { operator } = node;
      if (operator === '=~') throw notModelled('"[[ =~ ]]"');
      const left = yield* textOf(shell, node.left);
      if (operator.endsWith('='))
        return matches(yield* patternOf(shell, node.right), left) === (operator !== '!=');
      return holds(shell.process, [left, operator, yield* textOf(shell, node.right)]);
    }
  }
}
