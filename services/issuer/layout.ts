import { createClientLayout } from '../platform/http/client-layout.ts';

const STYLE = `
h2 { margin: 1.5rem 0 0; font-size: 1rem }
ul { margin: .5rem 0 0; padding-left: 1.25rem }
#started { margin-top: 1.25rem; padding: 1rem; border-radius: .7rem; background: var(--good) }
`;

// A browser stays on the page when a download starts, so this script shows that the tap worked.
const SCRIPT = `
document.querySelector('form')?.addEventListener('submit', (event) => {
  const button = event.target.querySelector('button');
  button.textContent = button.dataset.again;
  document.getElementById('started').hidden = false;
  document.getElementById('before').hidden = true;
});
`;

export const { layout, securityPolicy: PAGE_SECURITY_POLICY } = createClientLayout({
  style: STYLE,
  script: SCRIPT,
});
