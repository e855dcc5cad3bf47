# Skirmish's additions to the card engine's glossary.

parts:
  CardSet: [Card set, 牌组文件, "Cards, decks and whatever they need.", 卡牌、套牌及其所需的定义。]
  CardKind: [Card, 卡牌, What is printed on every copy of a card., 一张牌上印的全部内容。]
  Deck: [Deck, 套牌, "Thirty cards, with at most three of each.", 三十张牌，同名牌至多三张。]
  Subtype: [Subtype, 副类别, Gives a subtype its name in both languages., 为副类别提供中英文名称。]
  Activated: [Ability to use, 起动能力, Its owner may use it in his main phase., 拥有者可在主要阶段使用。]
  Damage: [Deal damage, 造成伤害, Damages players and creatures all at once., 同时对玩家和生物造成伤害。]
  Draw: [Draw, 抽牌, Drawing from an empty library loses., 牌库为空时抽牌即告负。]
  Change: [Gain or lose, 增减数值, "Changes life, mana or readiness.", 改变生命、法力或就绪状态。]
  Discard: [Discard, 弃置, Puts cards into the graveyard., 将牌置入墓地。]

fields:
  CardSet.cards: [Cards, 卡牌]
  CardSet.keywords: [Keywords, 关键词]
  CardSet.counters: [Counters, 指示物]
  decks: [Decks, 套牌]
  rules: [Special rules, 特殊规则]
  id: [Id, 标识, How other cards refer to it. By default it comes from the name., 供其他牌引用，默认由名称生成。]
  summary: [Summary, 简介]
  cost: [Cost, 费用]
  power: [Power, 力量]
  toughness: [Toughness, 体质]
  play: [When played, 打出时]
  Deck.cards: [Cards, 牌表]
  reason: [Reason, 原因, "The timing that the move raises, such as die.", 此移动引发的时机，如 die。]

examples:
  Action: {do: [{draw: 1}]}
  Branch: {label: {en: Draw, zh: 抽牌}, do: [{draw: 1}]}
  Triggered: {when: upkeep.start, with: {player: [you]}, do: [{change: life, by: 1}]}
  Replacement: {before: damage, with: {target: [self]}, do: [{edit: amount, add: -1}]}
  Activated: {activate: main, pay: {mana: 2}, limit: 1, do: [{draw: 1}]}
  Modifier: {modify: power, add: 1}
  Conversion: {convert: {cards: [hand]}, as: mud_ox}
  Players: {players: enemies, choose: 1}
  Cards: {cards: [field], of: enemies, with: {type: [creature]}, choose: 1}
  Zones: {zones: [library]}
  Effects: {effects: queued, at_most: 1}
  Among: {among: [enemies, {cards: [field], of: enemies, with: {type: [creature]}}], choose: 1}
  Compare: {compare: you.life, at_most: 10}
  Matches: {matches: self, with: {ready: [true]}}
  Exists: {exists: {cards: [field], with: {type: [relic]}}}
  All: {all: [self.ready]}
  AnyOf: {any: [self.ready]}
  Not: {not: self.ready}
  Word: {word: creature}
  Count: {count: {cards: [hand]}}
  CountersOn: {counters: +1/+1}
  History: {history: [cast], with: {player: [you]}}
  Query: {query: power}
  Sum: {sum: [1, 1]}
  Difference: {difference: [2, 1]}
  Product: {product: [2, 2]}
  Divide: {divide: you.life, by: 2}
  Least: {min: [3, you.hand.size]}
  Greatest: {max: [1, you.hand.size]}
  Damage: {damage: 1, to: enemies}
  Draw: {draw: 1}
  Change: {change: life, by: 2}
  PutCounter: {counter: +1/+1}
  Create: {create: mud_ox}
  Grant: {grant: self, keyword: flying, until: turn}
  Move: {move: {cards: [graveyard], choose: 1}, to: hand}
  Discard: {discard: {cards: [hand], choose: 1}}
  Shuffle: {shuffle: you.library}
  Reveal: {reveal: {cards: [library], top: 1}}
  Use: {use: mud_ox}
  Request: {request: creature, from: enemies, else: [{damage: 2, to: it}]}
  Edit: {edit: amount, add: 1}
  Cancel: {cancel: {effects: queued}}
  Eliminate: {eliminate: {players: enemies, choose: 1}}
  Contest: {contest: {players: enemies, choose: 1}, using: cost, then: [{draw: 2}]}
  Poll: {poll: enemies, label: {en: Yield, zh: 让步}}
  Bind: {bind: held, to: you.hand.size}
  If: {if: {compare: you.life, at_most: 10}, then: [{draw: 1}]}
  ForEach: {for_each: enemies, do: [{damage: 1, to: it}]}
  Repeat: {repeat: 2, do: [{draw: 1}]}
  Option: {option: [{label: {en: Draw, zh: 抽牌}, do: [{draw: 1}]}, {label: {en: Rest, zh: 休息}, do: [{change: life, by: 2}]}]}
