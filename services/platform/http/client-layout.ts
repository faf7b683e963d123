import { hash } from 'node:crypto';
import { Html, html } from '../text/html.ts';
import type { Language } from '../text/language.ts';

const COMMON_STYLE = `
:root { color-scheme: light dark; --page: #f3f4f6; --card: #fff; --ink: #1b2230; --soft: #566073;
  --line: #dfe3ea; --accent: #1d5fd1; --on-accent: #fff; --good: #e6f4ea }
@media (prefers-color-scheme: dark) { :root { --page: #12161d; --card: #1c222c; --ink: #e9edf3;
  --soft: #a3adbd; --line: #303947; --accent: #7fb0ff; --on-accent: #0d1a30; --good: #193527 } }
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 30rem; padding: min(10vh, 5rem) 1rem 2rem; background: var(--page);
  color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
header, footer { display: flex; justify-content: space-between; gap: 1rem; padding: .75rem .25rem }
header { font-weight: 600 }
header a { flex: none; font-weight: 400 }
main { padding: 1.5rem; border: 1px solid var(--line); border-radius: 1rem; background: var(--card) }
section + section { margin-top: 1.5rem; padding-top: 1.5rem; border-top: 1px solid var(--line) }
h1 { margin: 0; font-size: 1.3rem; line-height: 1.3; white-space: pre-wrap }
p { margin: .75rem 0 0 }
a { color: var(--accent) }
footer, .soft { color: var(--soft); font-size: .9rem }
.action { display: block; width: 100%; margin: 1.25rem 0 0; padding: .9rem 1rem; border: 0;
  border-radius: .7rem; background: var(--accent); color: var(--on-accent); font: inherit;
  font-weight: 600; text-align: center; text-decoration: none; cursor: pointer }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px }
`;

export interface Frame {
  language: Language;
  /** Preview robots show this, so it never names a client or a document. */
  title: string;
  header: Html;
  footer: string;
}

export interface ClientLayout {
  /** The Content-Security-Policy that allows this style and this script, and nothing else. */
  securityPolicy: string;
  layout: (frame: Frame, content: Html) => string;
}

const allow = (source: string): string => `'sha256-${hash('sha256', source, 'base64')}'`;

/**
 * The frame of the pages that clients see. Style and script are inline: a page is one round trip,
 * and loads nothing.
 */
export function createClientLayout(own: {
  style: string;
  script?: string;
  connects?: true;
}): ClientLayout {
  const style = COMMON_STYLE + own.style;
  const script = own.script && html`<script>${new Html(own.script)}</script>`;
  return {
    securityPolicy: [
      "default-src 'none'",
      `style-src ${allow(style)}`,
      `script-src ${own.script ? allow(own.script) : "'none'"}`,
      ...(own.connects ? ["connect-src 'self'"] : []),
      'img-src data:',
      "form-action 'self'",
      "base-uri 'none'",
      "frame-ancestors 'none'",
    ].join('; '),
    layout: ({ language, title, header, footer }, content) =>
      html`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex, nofollow, nosnippet">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${new Html(style)}</style>
</head>
<body>
<header>${header}</header>
<main>${content}</main>
<footer>${footer}</footer>
${script}
</body>
</html>
`.markup,
  };
}

/** For nginx, which states the same rule on its own. */
export const scriptRule = (script: string): string => `script-src ${allow(script)}`;
