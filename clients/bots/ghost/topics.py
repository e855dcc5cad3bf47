"""What bots know of broad topics: vague lines that fit any word in one, and telltale words."""

from collections.abc import Mapping

from attrs import frozen

from protocol.text import Label, fold


@frozen
class Topic:
    lines: Label
    keywords: Label


TOPICS: Mapping[str, Topic] = {
    "food": Topic(
        Label(
            "This is making me hungry|I had some last week|It tastes better than it sounds"
            "|I know someone who will not eat it|It is not exactly health food",
            "说得我都饿了|上周刚吃过|味道因人而异|跟一日三餐有关|吃多了不太健康",
        ),
        Label(
            "tasty delicious yummy snack meal lunch dinner breakfast cook flavour flavor savoury",
            "好吃 美食 食物 零食 小吃 早餐 晚饭 口味 做饭 美味",
        ),
    ),
    "drink": Topic(
        Label(
            "This is making me thirsty|I could do with a glass now|Try not to spill it"
            "|Any cafe can pour you one|I sip mine slowly",
            "说得我都渴了|现在就想来一杯|小心别洒了|便利店就能买到|我喜欢慢慢喝",
        ),
        Label("drink liquid beverage cup mug bottle", "饮料 饮品 液体 好喝 解渴 杯子"),
    ),
    "produce": Topic(
        Label(
            "You can buy it at the market|It is healthy enough|Best when fresh"
            "|Somebody has to grow it|It rots if you forget it",
            "菜市场有卖|吃了挺健康|新鲜的才好|是种出来的|放久了会烂",
        ),
        Label("fruit vegetable plant ripe eat salad crop", "水果 蔬菜 植物 果实 营养 好吃"),
    ),
    "animal": Topic(
        Label(
            "It is alive|It turns up in cartoons|I have seen a documentary on it"
            "|Its babies are odd little things|It has to find its own dinner in the wild",
            "是活的|动画片里出现过|纪录片里见过|它自己会动|它也得找东西吃",
        ),
        Label(
            "animal creature mammal pet wild cute fur tail legs species insect bird",
            "动物 生物 宠物 可爱 野生 尾巴 昆虫",
        ),
    ),
    "home": Topic(
        Label(
            "Most homes have it|I take it for granted|It is part of everyday life"
            "|I would notice if mine were gone|You would find it indoors",
            "一般家里都有|平时不太注意它|过日常生活少不了|没了它很不方便|在屋里能找到",
        ),
        Label("household house furniture room daily object", "家用 日用品 家具 生活用品 每天用"),
    ),
    "clothing": Topic(
        Label(
            "It goes in and out of fashion|It comes in many styles|You have it on you"
            "|It can match your outfit|Designer ones cost a fortune",
            "有很多款式|出门时可能在身上|要看怎么搭配|名牌的很贵|合不合适试了才知道",
        ),
        Label("wear worn clothes accessory fabric wardrobe", "穿戴 衣服 服饰 配饰 时尚 衣柜"),
    ),
    "transport": Topic(
        Label(
            "It gets you from A to B|It beats walking|It can break down"
            "|Some people feel sick on it|Safety matters with it",
            "能把人送到别处|比走路省力|也会出故障|安全第一|有人坐不惯",
        ),
        Label("vehicle transport travel ride passenger engine journey", "交通 工具 出行 乘坐 乘客"),
    ),
    "place": Topic(
        Label(
            "You can go there|You could find it on a map|It takes up a lot of space"
            "|I would not stay there for ever|You might meet someone there",
            "是可以去的地方|很多人都去过|占的地方不算小|不会一直待在那里|去那里总有个理由",
        ),
        Label("place building visit location inside", "地方 地点 场所 建筑 景点"),
    ),
    "nature": Topic(
        Label(
            "It is older than people|Poets write about it|You have to go outside for it"
            "|It makes a dramatic picture|Science can explain it",
            "比人类出现得早|诗里写过|要到户外才见得到|属于大自然|科学能解释它",
        ),
        Label("nature natural outdoors weather sky earth", "自然 现象 天气 天空 风景"),
    ),
    "person": Topic(
        Label(
            "It is a kind of person|I would be bad at it|You see them in films"
            "|It takes a certain character|Some children want to be one",
            "是一类人|我可干不了|电视剧里常有|得有点本事才行|算是一种身份",
        ),
        Label("job profession career occupation someone salary", "职业 工作 行业 工资 身份"),
    ),
    "play": Topic(
        Label(
            "People do it for fun|I enjoyed it as a child|Better with friends"
            "|It can fill an afternoon|It is harder than it looks",
            "是一种消遣|小时候就接触过|有人一起更有意思|能消磨一下午|看着简单其实有门道",
        ),
        Label("game sport play toy hobby exercise win", "游戏 运动 玩具 好玩 爱好 比赛 锻炼"),
    ),
    "arts": Topic(
        Label(
            "It takes talent|It can move people to tears|It is a matter of taste"
            "|There are famous masters of it|It counts as culture",
            "需要点天分|能打动人|各人品味不同|这方面有不少名家|跟文艺沾边",
        ),
        Label("art music instrument creative perform artist", "艺术 音乐 乐器 表演 创作"),
    ),
    "tool": Topic(
        Label(
            "It does one job well|I can never find it when I need it|A useful thing to own"
            "|There is a right way to use it|I have borrowed one before",
            "很实用|要用时总找不到|有专门的用途|我跟人借过|用法不难学",
        ),
        Label("tool equipment handy stationery", "工具 文具 用具"),
    ),
    "gadget": Topic(
        Label(
            "Somebody had to invent it|New models keep coming|Annoying when it is wrong or broken"
            "|I look at mine most days|There are smart ones now",
            "是人发明的|总在出新款|坏了得找人修|现在有智能的了|有很多牌子",
        ),
        Label("device machine electric electronic technology plug", "电器 电子 设备 科技 充电"),
    ),
    "story": Topic(
        Label(
            "I have never met one|There are films about it|It makes a good costume"
            "|It takes some imagination|I would scream if one walked in",
            "我没亲眼见过|拍过不少影视剧|小时候听过它的故事|得靠想象|真遇上会吓一跳",
        ),
        Label("myth legend fantasy fiction monster magic", "神话 传说 虚构 角色 法术"),
    ),
    "occasion": Topic(
        Label(
            "It goes in the diary|It needs some planning|I remember my last one"
            "|It does not happen every day|It can go badly wrong",
            "不是天天都有|得提前准备|上一次我还记得|跟特别的日子有关|让人印象深刻",
        ),
        Label("event celebrate party occasion", "节日 庆祝 场合 活动 仪式"),
    ),
    "body": Topic(
        Label(
            "It has to do with the body|Nobody pays for it|A doctor could explain it"
            "|You might notice mine|It is only human",
            "跟身体有关|不用花钱就有|医生能讲清楚|别人看得见|每个人的不太一样",
        ),
        Label("body face anatomy", "身体 人体 生理"),
    ),
}

VAGUE_LINES = frozenset(
    line for each in TOPICS.values() for line in fold(f"{each.lines.en}|{each.lines.zh}").split("|")
)
"""Folded, as a listener finds them."""
