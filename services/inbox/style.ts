/** Besides the style that all of a client's pages share. */
export const STYLE = `
:root { --warn: #fdf1d6; --done: #17692f; --edge: #7b8597 }
@media (prefers-color-scheme: dark) { :root { --warn: #3d3113; --done: #86d79c } }
body { max-width: 36rem; padding-top: min(2vh, 2rem) }
header { align-items: baseline; flex-wrap: wrap; gap: 0 1rem }
header nav { display: flex; gap: 1rem; align-items: baseline; font-weight: 400 }
main { padding: 0; border: 0; background: none }
main > h1, main > p { padding: 0 .25rem }
h2 { margin: 0; font-size: 1.1rem; line-height: 1.3 }
.card, section + section { margin-top: 1rem; padding: 1.25rem; border: 1px solid var(--line);
  border-radius: 1rem; background: var(--card) }
main > .card:first-child { margin-top: 0 }
h1 + .soft, h2 + .soft { margin-top: .25rem }
button, input, textarea { font: inherit }
button { cursor: pointer }
.link { padding: .25rem 0; border: 0; background: none; color: var(--accent); text-decoration: underline }
.action.second { margin-top: .6rem; padding: .7rem 1rem; border: 1px solid var(--accent);
  background: none; color: var(--accent) }
.action small { font-weight: 400; font-size: .9rem; white-space: nowrap }
.notice, main > .notice { margin: 1rem 0 0; padding: .75rem 1rem; border-radius: .7rem; background: var(--warn) }
.notice.good { background: var(--good) }
.note { padding-left: .75rem; border-left: 3px solid var(--accent); white-space: pre-line }
label { display: block; margin: 1rem 0 .25rem; font-weight: 600 }
input, textarea { width: 100%; min-width: 0; padding: .7rem .8rem; border: 1px solid var(--edge);
  border-radius: .7rem; background: var(--card); color: inherit }
::placeholder { color: var(--soft); opacity: 1 }
input.digits { font-size: 1.15rem; font-variant-numeric: tabular-nums; letter-spacing: .03em }
search form { display: flex; gap: .5rem; margin-top: .75rem }
search .action.second { flex: none; width: auto; margin: 0 }
ul { margin: 1rem 0 0; padding: 0; list-style: none }
li { border-top: 1px solid var(--line) }
li button { display: flex; gap: .75rem; align-items: center; justify-content: space-between;
  width: 100%; padding: .65rem 0; border: 0; background: none; color: inherit; text-align: left }
li button small { display: block; color: var(--soft); font-size: .85rem }
li svg { flex: none; width: 1.4rem; color: var(--accent) }
li > a { display: block; padding: .75rem 0 }
.entry, .uploads li { padding: .65rem 0 }
.entry > a { padding: .2rem 0 }
.entry small { color: var(--soft) }
.entry .done, .uploads .done { color: var(--done) }
.entry .link { display: inline; width: auto; padding: .4rem 0; color: var(--accent) }
.steps { display: flex; flex-wrap: wrap; gap: 0 1.25rem; align-items: baseline }
.steps a { padding: .4rem 0 }
.uploads progress, .uploads small { display: block; width: 100% }
.failed { font-weight: 600 }
fieldset { margin: 0; padding: 0; border: 0 }
legend { padding: 0; font-weight: 600 }
.choice { display: flex; gap: .6rem; margin: 0; padding: .4rem 0; font-weight: 400 }
.choice input { flex: none; width: 1.2rem }
:disabled { opacity: .6 }
.receipt { scroll-margin-top: 70vh }
.done { color: var(--done) }
.pages { display: flex; justify-content: space-between; padding: .75rem .25rem 0 }
.pages a { padding: .5rem 0 }
.pages [rel=next] { margin-left: auto }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
`;
