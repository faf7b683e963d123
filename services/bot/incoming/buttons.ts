// Callback data. Anybody can send any of it, so each handler checks whose the ids are.

const ID = '([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})';
const NUMBER = '(\\d{1,15})';

function button<Values extends (string | number)[]>(
  name: string,
  ...patterns: string[]
): { pattern: RegExp; data: (...values: Values) => string } {
  return {
    pattern: new RegExp(`^${[name, ...patterns].join(':')}$`),
    data: (...values) => [name, ...values].join(':'),
  };
}

export const BUTTONS = {
  ofClient: button<[arrival: number, clientId: string]>('in:c', NUMBER, ID),
  forItem: button<[arrival: number, itemId: string]>('in:i', NUMBER, ID),
  asStaff: button<[arrival: number]>('in:s', NUMBER),
  drop: button<[arrival: number]>('in:x', NUMBER),
  choicesPage: button<[arrival: number, page: number]>('in:p', NUMBER, NUMBER),
  /** Receipt 0 is the list of all the account's files. */
  takeBack: button<[receipt: number, fileId: string]>('in:b', NUMBER, ID),
  takeAllBack: button<[receipt: number]>('in:a', NUMBER),
  fileUnder: button<[receipt: number, itemId: string]>('in:u', NUMBER, ID),
  ownFiles: button<[]>('in:l'),
  requests: button<[page: number]>('ask:l', NUMBER),
  item: button<[itemId: string]>('ask:i', ID),
  nothing: button<[itemId: string]>('ask:n', ID),
  notNothing: button<[itemId: string]>('ask:u', ID),
};
