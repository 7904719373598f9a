import SatchelKit
import TestSupport
import Testing

struct MultiMapTests {
    @Test(arguments: 0..<10 as Range<UInt64>)
    func behavesLikeASetOfPairs(seed: UInt64) {
        var (random, map, pairs) = (SeededRandom(seed: seed), MultiMap<Int, Int>(), Set<[Int]>())
        for _ in 0..<300 {
            let (key, value, before) = (random.number(0...3), random.number(0...3), map)
            let isChange: Bool
            if random.number(0...9) < 4 {
                map.insert(value, for: key)
                isChange = pairs.insert([key, value]).inserted
            } else {
                map.remove(value, for: key)
                isChange = pairs.remove([key, value]) != nil
            }
            #expect((map != before) == isChange)
            #expect(Set(map.keys) == Set(pairs.map { $0[0] }))
            #expect(map.count == Set(pairs.map { $0[1] }).count)
            #expect(map[key] == Set(pairs.filter { $0[0] == key }.map { $0[1] }))
        }
    }
}
