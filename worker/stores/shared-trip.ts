interface Trip {
  statements: D1PreparedStatement[];
  results: Promise<D1Result[]>;
}

const boarding = new WeakMap<D1Database, Trip>();

/**
 * Like `db.batch`, but statements sent in the same tick share one round trip, and so fail together.
 * A round trip costs a new isolate more CPU than judging a message does.
 */
export async function sharedTrip(db: D1Database, statements: readonly D1PreparedStatement[]): Promise<D1Result[]> {
  const trip = boarding.get(db) ?? openTrip(db);
  const end = trip.statements.push(...statements);
  return (await trip.results).slice(end - statements.length, end);
}

function openTrip(db: D1Database): Trip {
  const statements: D1PreparedStatement[] = [];
  const results = Promise.resolve().then(() => {
    boarding.delete(db);
    return db.batch(statements);
  });
  const trip = { statements, results };
  boarding.set(db, trip);
  return trip;
}
