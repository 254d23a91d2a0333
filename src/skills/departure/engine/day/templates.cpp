#include "core/binding.h"
#include "departure/engine/day/routine.h"

namespace kept::departure {
namespace {

constexpr const char* kTemplates = R"([
{"name": "School morning", "days": ["mon", "tue", "wed", "thu", "fri"],
 "start": "07:15", "deadline": "08:00",
 "people": ["Parent", "Other parent", "Child"], "things": ["bathroom"],
 "tasks": [
  {"id": "parent-shower", "label": "Shower", "minutes": 10, "uses": ["Parent", "bathroom"],
   "alternatives": [{"label": "Quick wash", "minutes": 4}]},
  {"id": "parent-dress", "label": "Get dressed", "minutes": 7, "uses": ["Parent"],
   "after": ["parent-shower"]},
  {"id": "lunches", "label": "Pack the lunches", "minutes": 10, "uses": ["Parent"],
   "min_minutes": 6, "others": ["Other parent"]},
  {"id": "parent-eat", "label": "Breakfast", "minutes": 10, "uses": ["Parent"], "min_minutes": 5},
  {"id": "other-shower", "label": "Shower", "minutes": 10, "uses": ["Other parent", "bathroom"],
   "alternatives": [{"label": "Quick wash", "minutes": 4}]},
  {"id": "other-dress", "label": "Get dressed", "minutes": 7, "uses": ["Other parent"],
   "after": ["other-shower"]},
  {"id": "make-breakfast", "label": "Make breakfast", "minutes": 6, "uses": ["Other parent"],
   "others": ["Parent"]},
  {"id": "other-eat", "label": "Breakfast", "minutes": 10, "uses": ["Other parent"],
   "min_minutes": 5},
  {"id": "dishes", "label": "Clear the table", "minutes": 4, "uses": ["Other parent"],
   "after": ["parent-eat", "other-eat", "child-eat"], "optional": true, "priority": 1},
  {"id": "child-dress", "label": "Get dressed", "minutes": 10, "uses": ["Child"]},
  {"id": "child-eat", "label": "Breakfast", "minutes": 15, "uses": ["Child"],
   "after": ["make-breakfast"], "min_minutes": 10},
  {"id": "child-teeth", "label": "Wash and teeth", "minutes": 5, "uses": ["Child", "bathroom"],
   "after": ["child-eat"]},
  {"id": "child-shoes", "label": "Shoes, coat and bag", "minutes": 5, "uses": ["Child"],
   "after": ["child-dress", "child-teeth", "lunches"]}]},
{"name": "Two off to work", "days": ["mon", "tue", "wed", "thu", "fri"],
 "start": "07:15", "deadline": "08:00", "people": ["Me", "Partner"], "things": ["bathroom"],
 "tasks": [
  {"id": "my-shower", "label": "Shower", "minutes": 10, "uses": ["Me", "bathroom"],
   "alternatives": [{"label": "Quick wash", "minutes": 4}]},
  {"id": "my-dress", "label": "Get dressed", "minutes": 8, "uses": ["Me"], "after": ["my-shower"]},
  {"id": "my-eat", "label": "Breakfast", "minutes": 10, "uses": ["Me"], "skippable": true},
  {"id": "partner-shower", "label": "Shower", "minutes": 10, "uses": ["Partner", "bathroom"],
   "alternatives": [{"label": "Quick wash", "minutes": 4}]},
  {"id": "partner-dress", "label": "Get dressed", "minutes": 8, "uses": ["Partner"],
   "after": ["partner-shower"]},
  {"id": "partner-eat", "label": "Breakfast", "minutes": 10, "uses": ["Partner"], "skippable": true},
  {"id": "coffee", "label": "Make coffee", "minutes": 4, "uses": ["Partner"], "others": ["Me"],
   "optional": true, "priority": 2}]},
{"name": "Just me", "days": ["mon", "tue", "wed", "thu", "fri"],
 "start": "07:15", "deadline": "08:00", "people": ["Me"],
 "tasks": [
  {"id": "shower", "label": "Shower", "minutes": 10, "uses": ["Me"], "min_minutes": 5},
  {"id": "dress", "label": "Get dressed", "minutes": 8, "uses": ["Me"], "after": ["shower"]},
  {"id": "eat", "label": "Breakfast", "minutes": 12, "uses": ["Me"], "skippable": true},
  {"id": "bag", "label": "Shoes, keys and bag", "minutes": 4, "uses": ["Me"],
   "after": ["dress", "eat"]}]}])";

}  // namespace

std::vector<Routine> Templates() { return FromJson<std::vector<Routine>>(ParseJson(kTemplates)); }

}  // namespace kept::departure
