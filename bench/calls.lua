-- For wrk: posts one tools/call over and over, and counts only the replies that are right.
-- Arguments: the call's params as JSON, and text that a right reply holds.
local params, expected
local id = 0
right, wrong = 0, 0 -- global, so that done() can read them from the thread

function init(args)
  params, expected = args[1], args[2]
end

-- Requests in flight within one session need ids of their own.
function request()
  id = id + 1
  local body = '{"jsonrpc":"2.0","id":' .. id .. ',"method":"tools/call","params":' .. params .. '}'
  return wrk.format("POST", nil, nil, body)
end

function response(status, _, body)
  if status == 200 and body:find(expected, 1, true) and not body:find('"isError":true', 1, true) then
    right = right + 1
  else
    wrong = wrong + 1
  end
end

local only_thread

function setup(thread)
  only_thread = thread
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format('{"right":%d,"wrong":%d,"seconds":%f,"p99Ms":%f}\n',
    only_thread:get("right"),
    only_thread:get("wrong") + errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1e6, latency:percentile(99) / 1e3))
end
