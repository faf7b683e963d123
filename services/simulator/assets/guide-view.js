import { byId, element, outsideLink } from './dom.js';
import { STEPS } from './progress.js';

export function showGuide({ person, progress, words, language, sampleVideoUrl, send }) {
  const { state } = progress;
  const guided = !person.isStaff && Boolean(person.invitationUrl || state.invited);
  const steps = sampleVideoUrl ? [...STEPS, 'fetched'] : STEPS;
  const current = steps.find((step) => !state[step]);
  const urls = {
    invited: person.invitationUrl,
    downloaded: state.live?.url,
    retried: state.usedUrl,
  };

  function stepView(step) {
    const { title, text, action } = words.steps[step];
    const heading = element('h2', {}, title);
    if (step !== current) {
      const mark = state[step] && element('span', { className: 'unseen' }, ` (${words.done})`);
      return element('li', { className: state[step] ? 'done' : '' }, heading, mark);
    }
    const button = { type: 'button', className: 'action', onclick: () => send(sampleVideoUrl) };
    const link =
      step === 'fetched'
        ? element('button', button, action)
        : urls[step] && outsideLink(urls[step], { className: 'action' }, action);
    return element('li', { ariaCurrent: 'step' }, heading, element('p', {}, text), link);
  }

  byId('about').textContent = person.about?.[language] ?? '';
  byId('steps').hidden = !guided;
  byId('steps').replaceChildren(...steps.map(stepView));
  if (guided) byId('closing').textContent = current ? '' : words.finished;
  else byId('closing').textContent = person.isStaff ? words.staff : words.uninvited;
}
