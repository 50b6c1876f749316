// Carries a link's bytes and datagrams: by WebTransport where that works, and else by a WebSocket.
// Each piece starts with a byte that says which it is, as in net/transport/page.py.

const [BYTES, DATAGRAM] = [0, 1];
const PATIENCE = 2000; // milliseconds for WebTransport, which a proxy or a firewall may leave unanswered

const wanted = new URLSearchParams(location.search).get("transport");
let triesWebTransport = "WebTransport" in window && wanted !== "websocket";

export const matchNews = async () => (await fetch("server.json", { cache: "no-store" })).json();

export class Channel {
  closed = false;
  transport = "";
  #onData;
  #incoming = [];
  #early = [];
  #send = (piece) => piece[0] === BYTES && this.#early.push(piece);
  #end = () => {};

  constructor(onData) {
    this.#onData = onData;
    this.#open().catch(() => (this.closed = true));
  }

  // For Python.
  take() {
    return this.#incoming.splice(0);
  }

  send(bytes) {
    if (!this.closed) this.#send(bytes.toJs());
  }

  close() {
    this.closed = true;
    this.#end();
  }

  async #open() {
    const news = await matchNews();
    if (triesWebTransport) await this.#openWebTransport(news).catch(() => (triesWebTransport = false));
    if (!this.transport) await this.#openWebSocket();
    if (this.closed) this.#end();
    else this.#early.forEach(this.#send);
  }

  #take(piece) {
    this.#incoming.push(piece);
    this.#onData();
  }

  async #openWebSocket() {
    const socket = new WebSocket(new URL("play", document.baseURI).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.#take(new Uint8Array(data));
    socket.onclose = () => (this.closed = true);
    await new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
    [this.transport, this.#send, this.#end] = ["WebSocket", (piece) => socket.send(piece), () => socket.close()];
  }

  async #openWebTransport({ certificate, room }) {
    const value = Uint8Array.from(certificate.match(/../g), (digits) => parseInt(digits, 16));
    const place = `${location.hostname}:${location.port || (location.protocol === "https:" ? 443 : 80)}`;
    const session = new WebTransport(`https://${place}/${room && `${room}/`}play`, {
      serverCertificateHashes: [{ algorithm: "sha-256", value }],
    });
    session.closed.catch(() => {});
    const timer = setTimeout(() => session.close(), PATIENCE);
    await session.ready.finally(() => clearTimeout(timer));
    const stream = await session.createBidirectionalStream();
    const { datagrams } = session;
    const writers = [stream.writable.getWriter(), (datagrams.createWritable?.() ?? datagrams.writable).getWriter()];
    datagrams.incomingHighWaterMark = 64; // a slow frame mustn't lose snapshots
    this.#send = (piece) => writers[piece[0]].write(piece.subarray(1)).catch(() => {});
    this.#end = () => setTimeout(() => session.close(), 100); // after its goodbye has gone
    this.transport = "WebTransport";
    this.#read(datagrams.readable, DATAGRAM).catch(() => {});
    Promise.allSettled([this.#read(stream.readable, BYTES)]).then(() => (this.closed = true));
  }

  async #read(readable, kind) {
    const reader = readable.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const piece = new Uint8Array(1 + read.value.length);
      piece[0] = kind;
      piece.set(read.value, 1);
      this.#take(piece);
    }
  }
}
