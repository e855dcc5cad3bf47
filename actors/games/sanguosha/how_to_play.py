"""The game, for someone who has never played it."""

from protocol.text import Label

_EN = """\
# Who wins

Everyone has a secret role, except the lord. The lord and the loyalists must kill every rebel and \
renegade. The rebels must kill the lord. A renegade must be the last one alive. Watch who attacks \
whom: that is how roles are found out.

# Your turn

- Judge any delayed trick that lies before you.
- Draw two cards.
- Use as many cards as you like, but only one Slash.
- Discard until you hold no more cards than you have HP.

# Slash, Dodge and Peach

A Slash deals 1 damage, unless its target answers with a Dodge. In your turn a Peach heals you by \
1. At 0 HP you are dying: anyone may give you a Peach, and without one you die and your role is \
shown.

Whoever kills a rebel draws three cards. A lord who kills a loyalist discards every card.

# Distance and range

Distance is the number of steps round the table, the shorter way, counting only the living. Your \
neighbours are at 1. A Slash reaches as far as your attack range, which is 1, or the number on \
your weapon. A −1 horse brings everyone a step nearer to you. A +1 horse puts you a step further \
from everyone.

# Tricks and judging

Anyone may cancel a trick with a Nullification, which can itself be nullified. Everyone is asked, \
so being asked shows nothing of your hand.

A delayed trick, such as Indulgence or Lightning, waits before a player until their turn, and is \
then judged. To judge is to turn up the top card of the deck: its suit and number decide what \
happens. Some armor and skills judge too.

# Equipment and generals

Equipment stays before you: one weapon, one armor, and one horse of each kind. Your general's \
skills bend all of these rules.

# With the Battle cards

Fire and Thunder Slashes are Slashes whose damage has a nature. Such damage to a chained character \
passes to everyone else who is chained. An Analeptic adds 1 to your next Slash, or saves you when \
you are dying. A general who is face down misses one turn."""

_ZH = """\
# 胜负

除主公外，每人的身份都是秘密。主公和忠臣要消灭所有反贼和内奸；反贼要杀死主公；内奸要成为唯一的\
生还者。留意谁在打谁，就能猜出身份。

# 你的回合

- 判定你面前的延时锦囊。
- 摸两张牌。
- 任意出牌，但【杀】限一张。
- 把手牌弃到不超过当前体力值。

# 杀、闪、桃

【杀】造成1点伤害，除非目标使用【闪】。在你的回合，【桃】为你回复1点体力。体力降到0即为濒死：\
任何人都可以用【桃】救你，否则你阵亡并亮出身份。

杀死反贼的人摸三张牌；主公杀死忠臣，须弃置所有手牌和装备。

# 距离和攻击范围

距离是沿较近的方向绕桌数过去的步数，只数存活的角色，与邻座的距离为1。【杀】只能指定攻击范围内的\
角色：没有武器时为1，有武器时为武器上的数字。−1 马使你到别人的距离减1，+1 马使别人到你的距离加1。

# 锦囊和判定

任何人都可以用【无懈可击】抵消锦囊，【无懈可击】本身也能被抵消。每个人都会被询问，所以被问到\
不会暴露手牌。

【乐不思蜀】【闪电】等延时锦囊先放在角色面前，到其回合再判定。判定就是翻开牌堆顶的一张牌，由花色\
和点数决定结果。有些防具和技能也要判定。

# 装备和武将

装备留在你面前：武器、防具和两种坐骑各一张。武将技能会改写以上规则。

# 军争篇

【火杀】【雷杀】也是【杀】，只是伤害带有属性。被横置的角色受到属性伤害，会传给其他所有被横置的\
角色。【酒】让你的下一张【杀】伤害加1，也能在濒死时自救。背面朝上的武将少行动一个回合。"""

HOW_TO_PLAY = Label(_EN, _ZH)
