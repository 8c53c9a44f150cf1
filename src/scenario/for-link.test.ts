import { expect, test } from 'vitest';
import { trace } from '../index.ts';
import { manifest } from '../simulation/scenarios.fixtures.ts';
import { toScenarioText } from './edit.ts';
import { forLink } from './for-link.ts';
import { DEPLOYMENT, SERVICE, textOf } from './manifests.fixtures.ts';
import { ScenarioError } from './error.ts';

const HIDDEN = 'aHVudGVy';
const pod = manifest('web', {
  app: { env: [{ name: 'A', valueFrom: { secretKeyRef: { name: 'login', key: 'password' } } }] },
});
const secret = { kind: 'Secret', metadata: { name: 'login' }, data: { password: HIDDEN } };
const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': HIDDEN };
const beside = (yaml) => `${textOf(pod)}\n---\nkind: Secret\nmetadata: { name: login }\n${yaml}`;
const scenario = (...steps) =>
  textOf({ version: 1, steps: [{ apply: pod }, ...steps].map((step) => ({ at: 0, ...step })) });

test.each([
  ['data', textOf(pod, secret)],
  ['stringData', beside(`stringData: { password: ${HIDDEN} }`)],
  ['a misspelt field', beside(`data: { password: "" }\nstringdata: { a: ${HIDDEN} }`)],
  ['an anchor', beside(`x: &x { password: ${HIDDEN} }\ndata: *x`)],
  ['an overridden merge', beside(`data: { <<: { password: ${HIDDEN} }, password: "" }`)],
  ['a repeated key', beside(`data: { password: ${HIDDEN}, password: "" }`)],
  ['a comment', beside(`data: { password: "" } # was ${HIDDEN}`)],
  ['a prompt', `$ kubectl create secret generic a --from-literal=a=${HIDDEN}\n${DEPLOYMENT}`],
  ['a helm command', `$ helm template . --set db.pw=${HIDDEN}\n${DEPLOYMENT}`],
  ['prose', `The password is ${HIDDEN}\n\`\`\`yaml\n${DEPLOYMENT}\`\`\``],
  ['a ConfigMap', textOf(pod, { kind: 'ConfigMap', metadata: { name: 'a' }, data: { a: textOf(secret) } })],
  ['a List in a List', textOf({ kind: 'List', items: [pod, { kind: 'List', items: [secret] }] })],
  ['a SecretList', textOf(pod, { kind: 'SecretList', items: [{ ...secret, kind: undefined }] })],
  ['a skipped kind', textOf(pod, { kind: 'SealedSecret', spec: { a: HIDDEN } })],
  ['an annotation', textOf(manifest('web', { metadata: { annotations } }))],
  ["a scenario's manifests", toScenarioText(textOf(pod, secret, { kind: 'Service', spec: HIDDEN }))],
  ['an apply step', scenario({ apply: secret }, { apply: { kind: 'Service', spec: HIDDEN } })],
  ['a patch', scenario({ patch: { pod: 'other', merge: { metadata: { annotations } } } })],
])('a secret in %s stays out of the link, and the run stays the same', (_name, text) => {
  const link = forLink(text);
  expect(link.text).not.toContain(HIDDEN);
  expect(link.dropped).not.toEqual([]);
  expect(trace(link.text)).toEqual(trace(text));
  expect(forLink(link.text)).toMatchObject({ text: link.text, dropped: [] });
});

test('what is dropped is named', () =>
  expect(forLink(`${DEPLOYMENT}---\n${SERVICE}---\n${textOf(secret)}`).dropped).toEqual([
    'Service front',
    'the data of Secret login',
    'comments',
  ]));

test('a text with nothing to drop is unchanged, and its literal variables are listed', () => {
  const text = `${DEPLOYMENT}          env: [{ name: TOKEN, value: abc }]\n`;
  expect(forLink(text)).toEqual({
    text,
    dropped: [],
    envValues: [{ pod: 'web', container: 'app', name: 'TOKEN', value: 'abc' }],
  });
});

test('a text that cannot be read gives no link', () =>
  expect(() => forLink(beside('data: {'))).toThrow(ScenarioError));
