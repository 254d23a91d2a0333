// A node:test reporter that prints the reason for each skipped test, for scripts/test to count.
export default async function* skipReporter(events) {
  for await (const { type, data } of events) {
    if (type !== 'test:pass' || !data.skip) continue;
    yield `${data.skip === true ? `"${data.name}" gives no reason` : data.skip}\n`;
  }
}
