/** The right to run one zone, for a time. */
export interface Lease {
  readonly cluster: string;
  readonly zone: number;
  /** Greater for each new holder of the zone. */
  readonly epoch: number;
  readonly holder: string;
  /** Where the holder serves clients, if it does. */
  readonly address?: string;
}

export interface LeaseRequest extends Pick<Lease, 'cluster' | 'holder' | 'address'> {
  /** How many zones the cluster has. */
  readonly zones: number;
  readonly leaseMs: number;
}

/** Decides who runs each zone, by its own clock. Each call is atomic, has a deadline, and fails as a `storage` error. */
export interface Directory {
  /** The lowest zone with no live lease, under a new epoch, if there is one. */
  acquire(request: LeaseRequest): Promise<Lease | undefined>;
  /** False once another has acquired the zone. A lease that ran out and that nobody took may be renewed. */
  renew(lease: Lease, leaseMs: number): Promise<boolean>;
  /** Ends the lease now, unless another has the zone. */
  release(lease: Lease): Promise<void>;
  /** The last lease of each zone that has had one, by zone. */
  leases(cluster: string): Promise<(Lease & { readonly isLive: boolean })[]>;
  close(): Promise<void>;
}

/** A directory for nodes that share a process, as in tests. */
export function memoryDirectory(): Directory {
  const clusters = new Map<string, { lease: Lease; untilMs: number }[]>();
  const seatsOf = (cluster: string) => clusters.get(cluster) ?? clusters.set(cluster, []).get(cluster)!;

  function extend({ cluster, zone, epoch }: Lease, leaseMs: number): boolean {
    const seat = seatsOf(cluster)[zone];
    if (seat?.lease.epoch !== epoch) return false;
    seat.untilMs = performance.now() + leaseMs;
    return true;
  }

  return {
    async acquire({ zones, leaseMs, ...asker }) {
      const seats = seatsOf(asker.cluster);
      for (let zone = 0; zone < zones; zone++) {
        if ((seats[zone]?.untilMs ?? 0) > performance.now()) continue;
        const lease = { ...asker, zone, epoch: (seats[zone]?.lease.epoch ?? 0) + 1 };
        seats[zone] = { lease, untilMs: performance.now() + leaseMs };
        return lease;
      }
      return undefined;
    },
    renew: async (lease, leaseMs) => extend(lease, leaseMs),
    release: async (lease) => void extend(lease, -Infinity),
    leases: async (cluster) =>
      seatsOf(cluster).map(({ lease, untilMs }) => ({ ...lease, isLive: untilMs > performance.now() })),
    close: async () => undefined,
  };
}
