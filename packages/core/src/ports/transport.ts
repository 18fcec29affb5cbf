/** Where a message goes to or came from. A transport that accepts connections gives each a new one, never reused. */
export type Address = string;

/** The longest message that a transport must carry. It fits one IP packet, so losing a packet loses one message. */
export const MAX_MESSAGE_BYTES = 1200;

export type Arrival =
  | { readonly kind: 'message'; readonly from: Address; readonly bytes: Uint8Array }
  /** The connection is gone. Not every transport can tell, so sessions also watch for silence. */
  | { readonly kind: 'closed'; readonly from: Address };

/**
 * Carries messages as UDP does: one may be lost, repeated or overtaken, but is never changed, cut or given a false
 * `from`. No method waits or throws, and what a slow reader or a fast writer would pile up is dropped.
 */
export interface Transport {
  /** True if it loses only what piles up, as over TCP. Sessions then repeat less, and may be silent for a second. */
  readonly seldomLoses?: boolean;
  /** The caller never changes the bytes afterwards. A message to an unknown address is lost. */
  send(to: Address, bytes: Uint8Array): void;
  /** What has arrived since the last call. The bytes are the caller's to keep. */
  receive(): Arrival[];
  /** Ends a connection, where the transport has them. One that dialled it dials again at its next `send`. */
  disconnect?(address: Address): void;
}
