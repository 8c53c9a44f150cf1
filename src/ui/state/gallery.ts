import { LinkError } from '../../scenario/link.ts';

export const FIRST_STORY = 'pod-life';

export interface Story {
  readonly name: string;
  /** The question that it answers. */
  readonly group: string;
  readonly title: string;
  readonly summary: string;
  readonly keywords?: readonly string[];
  /** The panel that it opens with. */
  readonly tab?: string;
}

async function fetchStoryFile(file: string): Promise<Response> {
  const response = await fetch(`stories/${file}`).catch(() => undefined);
  if (!response?.ok)
    throw new LinkError('The gallery could not be loaded. Check your connection and reload the page.');
  return response;
}

let index: Promise<Story[]> | undefined;

export const loadGallery = (): Promise<Story[]> =>
  (index ??= fetchStoryFile('index.json').then(
    (response) => response.json() as Promise<Story[]>,
    (error: unknown) => {
      index = undefined;
      throw error;
    },
  ));

export async function loadStory(name: string): Promise<string> {
  if (!(await loadGallery()).some((story) => story.name === name))
    throw new LinkError(`The gallery has no story named "${name}".`);
  return (await fetchStoryFile(`${name}.yaml`)).text();
}
