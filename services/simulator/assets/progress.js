export const STEPS = ['invited', 'linked', 'downloaded', 'retried', 'renewed'];

const buttonsOf = (message) => message.reply_markup?.inline_keyboard.flat() ?? [];
const linkOf = (message) =>
  buttonsOf(message).find(({ url }) => URL.parse(url)?.pathname.startsWith('/d/'))?.url;

/**
 * How far one person has come, read from the bot's messages. It is kept in the browser, because
 * the bot removes a link from its message after the download and the guide still needs it.
 */
export class Progress {
  #key;

  constructor(personId) {
    this.#key = `progress:${personId}`;
  }

  /** A flag for each finished step, the `live` link if there is one, and the `usedUrl`. */
  get state() {
    return JSON.parse(localStorage.getItem(this.#key)) ?? {};
  }

  #set(changes) {
    localStorage.setItem(this.#key, JSON.stringify({ ...this.state, ...changes }));
  }

  /** An empty chat is a new demo, or a restarted one. */
  reset() {
    localStorage.removeItem(this.#key);
  }

  see(message) {
    const { live, usedUrl, newestLinkId = 0 } = this.state;
    const id = message.message_id;
    const url = linkOf(message);
    if (buttonsOf(message).some((button) => button.callback_data?.startsWith('doc:'))) {
      this.#set({ invited: true });
    }
    if (message.video) this.#set({ fetched: true });
    if (url && id >= newestLinkId && url !== live?.url) {
      const renewed = usedUrl !== undefined;
      this.#set({ invited: true, linked: true, renewed, live: { url, id }, newestLinkId: id });
    } else if (!url && id === live?.id) {
      const download = !live.replaced && !usedUrl && { downloaded: true, usedUrl: live.url };
      this.#set({ live: undefined, ...download });
    }
  }

  /** Asking for another link also takes the old one's button away, and that is no download. */
  askedForLink() {
    const { live } = this.state;
    if (live) this.#set({ live: { ...live, replaced: true } });
  }

  opened(url) {
    const { live, usedUrl } = this.state;
    if (url === usedUrl) this.#set({ retried: true });
    if (url === live?.url) this.#set({ live: { ...live, replaced: false } });
  }
}
