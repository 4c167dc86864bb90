// `crypto.randomUUID` needs a secure address.
export const randomId = () => [...crypto.getRandomValues(new Uint32Array(4))].join("-");
