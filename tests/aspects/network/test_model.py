import torch

from graphnlp.aspects.network.model import AttentionNetwork, Batch, BiGRU, rating_loss


def test_the_encoder_agrees_with_a_packed_bidirectional_gru():
    encoder, reference = BiGRU(4), torch.nn.GRU(4, 4, batch_first=True, bidirectional=True)
    reverse = {f"{name}_reverse": value for name, value in encoder.backwards.state_dict().items()}
    reference.load_state_dict(encoder.forwards.state_dict() | reverse)
    embedded, lengths = torch.randn(3, 6, 4), torch.tensor([6, 4, 1])
    packed = torch.nn.utils.rnn.pack_padded_sequence(embedded, lengths, batch_first=True)
    expected, _ = torch.nn.utils.rnn.pad_packed_sequence(reference(packed)[0], batch_first=True)
    real = torch.arange(6) < lengths[:, None]
    torch.testing.assert_close(encoder(embedded, lengths)[real], expected[real])


def test_both_attentions_follow_their_formulas():
    keywords = [[4, 5], [6]]
    network = AttentionNetwork(words=9, aspects=2, keywords=keywords, values=0, width=4).eval()
    words, lengths = torch.tensor([[7, 4, 8, 2, 2]]), torch.tensor([3])
    attention = network(Batch(words, lengths, torch.empty(1, 0))).attention[0]
    states = network.encoder(network.embedding(words[:, :3]), lengths)[0]
    own, u, g = network.own, network.guided.u, network.guided.g
    for k, guides in enumerate(keywords):
        scores = own.w(states).chunk(2, dim=1)[k].tanh() @ own.v[k]
        torch.testing.assert_close(attention[0, k, :3], scores.softmax(0))
        q = (network.embedding.weight[guides] @ u.weight[k] + u.bias[k]).tanh().flatten()
        scores = states @ (q @ g.weight[k, : len(q)] + g.bias[k])
        torch.testing.assert_close(attention[1, k, :3], scores.softmax(0))
    assert not attention[..., 3:].any()


def test_a_missing_rating_costs_nothing():
    logits = torch.randn(1, 2, 5)
    expected = -logits[0, 1].log_softmax(0)[3]
    torch.testing.assert_close(rating_loss(logits, torch.tensor([[0, 4]])), expected)
