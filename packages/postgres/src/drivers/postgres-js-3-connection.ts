import { Socket } from 'node:net';

/** A list in which the pool of postgres.js 3 keeps connections. */
export interface Queue {
  readonly length: number;
  shift(): Connection;
}

export interface Connection {
  /** The list that it was last put in. */
  readonly queue: Queue;
  connect(firstQuery: unknown): void;
  /** Closes it once its queries have finished. */
  end(): unknown;
  /** Says goodbye at once, with its socket's `end`. The pool gets its place back when the socket closes. */
  terminate(): void;
}

/**
 * A socket that is only ended stays open until the other side answers, and postgres.js 3 shows its sockets to nobody.
 * So this listens in on `end` for the length of one synchronous call, in which no other socket is ended.
 */
function terminateAndDestroy(connection: Connection): void {
  const { end } = Socket.prototype;
  // A frozen prototype leaves only the goodbye.
  Reflect.set(Socket.prototype, 'end', function (this: Socket, goodbye: Uint8Array): Socket {
    Reflect.apply(end, this, [goodbye]);
    return this.destroy();
  });
  try {
    connection.terminate();
  } finally {
    Reflect.set(Socket.prototype, 'end', end);
  }
}

/**
 * Closes a connection at once, for the pool to open again when it is needed. It still counts its query as running until
 * then, and `sql.end()` would wait for that query for ever. So meanwhile its `end` gives nothing to wait for.
 */
export function drop(connection: Connection): void {
  const { connect, end } = connection;
  terminateAndDestroy(connection);
  connection.end = () => void end();
  connection.connect = (firstQuery) => {
    Object.assign(connection, { connect, end });
    connect(firstQuery);
  };
}
