// What differs between a routine that people leave from and one, such as bedtime, that just ends.

const leaving = {
  deadline: 'Leave at',
  last: 'Last to leave at',
  own: 'Leaves',
  move: 'Leave at another time',
  chance: 'Chance of leaving by',
  due: 'Time to go',
  over: "We've left",
  unsaid: "Nobody has said that you've left.",
  ready: 'Ready!',
};

const stayingIn: typeof leaving = {
  deadline: 'Finish by',
  last: 'Last to finish at',
  own: 'Finishes',
  move: 'Finish at another time',
  chance: 'Chance of finishing by',
  due: "Time's up",
  over: "We're all done",
  unsaid: "Nobody has said that it's all done.",
  ready: 'All done!',
};

export const wordsFor = ({ stays_in }: { stays_in?: boolean }) => (stays_in ? stayingIn : leaving);
